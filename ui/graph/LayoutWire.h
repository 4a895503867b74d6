#pragma once

#include "ui/graph/GraphLayout.h"

/// The lines that pass to and from `stagelight-layout`, whose main.cpp describes them.
namespace stagelight {

QByteArray encodeLayoutRequest(const LayoutRequest &graph);
/// Throws LayoutError where the reply is an error.
GraphLayout decodeLayoutReply(const LayoutRequest &graph, const QByteArray &reply);
QByteArray layoutErrorReply(const QString &reason);

} // namespace stagelight
