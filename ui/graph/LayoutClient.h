#pragma once

#include "ui/graph/GraphLayout.h"

#include <QObject>

#include <optional>
#include <stdexcept>

namespace stagelight {

/// Asks Graphviz for layouts without blocking. All clients share one `stagelight-layout` child and one cache.
class LayoutClient : public QObject {
    Q_OBJECT

public:
    explicit LayoutClient(QObject *parent = nullptr);
    ~LayoutClient() override;

    /// Only the latest request is answered, by one of the signals. A layout that is already known is
    /// delivered before this returns.
    void request(const LayoutRequest &graph);
    bool isWaiting() const { return !wanted.isEmpty(); }

signals:
    void ready(const stagelight::GraphLayout &layout);
    void failed(const QString &reason);

private:
    void deliver(const QByteArray &reply);

    LayoutRequest latest;
    QByteArray wanted;                ///< `latest` as it is sent, until it is answered.
    std::optional<GraphLayout> known; ///< Of `latest`. Most keystrokes leave a graph as it was.
};

struct LayoutError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Waits for the layout, without running the event loop: for exports. Throws LayoutError.
GraphLayout layOutNow(const LayoutRequest &graph);

} // namespace stagelight
