#pragma once

#include "engine/rdd/Pipes.h"

/// The pipes that end a map stage, by giving each record its destination.
namespace stagelight::pipes {

/// By the language's hash of the key, or by a captured function of it.
Pipe routeByKey(int partitions, trace::Route::Method method);
/// Deals runs of `run` records in turn, starting at a partition drawn from the map partition's number.
Pipe routeRoundRobin(int partitions, int run);

} // namespace stagelight::pipes
