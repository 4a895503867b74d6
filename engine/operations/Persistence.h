#pragma once

#include "engine/operations/Session.h"

/// The calls that change how an RDD is kept, without making another.
namespace stagelight::operations {

void persist(Session &session, Rdd &rdd, StorageLevel level);
void unpersist(Session &session, Rdd &rdd);
/// Forgets the output of every shuffle behind it, as far back as a persisted RDD.
void dropShuffles(Rdd &rdd);
/// It is taken after the next job that uses the RDD.
void checkpoint(Session &session, Rdd &rdd, bool isLocal);

} // namespace stagelight::operations
