#include "ui/graph/LayoutClient.h"

#include "ui/graph/LayoutProcess.h"
#include "ui/graph/LayoutWire.h"

namespace stagelight {

LayoutClient::LayoutClient(QObject *parent) : QObject(parent) {
    connect(&LayoutProcess::shared(), &LayoutProcess::answered, this,
            [this](const QByteArray &request, const QByteArray &reply) {
                if (request == wanted) {
                    deliver(reply);
                }
            });
}

LayoutClient::~LayoutClient() {
    LayoutProcess::shared().withdraw(wanted);
}

void LayoutClient::request(const LayoutRequest &graph) {
    if (known && graph == latest) {
        emit ready(GraphLayout(*known)); // a copy, since a receiver may ask for another
        return;
    }
    known.reset();
    LayoutProcess &process = LayoutProcess::shared();
    process.withdraw(wanted);
    latest = graph;
    wanted = encodeLayoutRequest(graph);
    if (const auto reply = process.cachedReply(wanted)) {
        deliver(*reply);
    } else {
        process.submit(wanted);
    }
}

void LayoutClient::deliver(const QByteArray &reply) {
    wanted.clear();
    try {
        known = decodeLayoutReply(latest, reply);
        emit ready(GraphLayout(*known));
    } catch (const LayoutError &error) {
        emit failed(error.what());
    }
}

GraphLayout layOutNow(const LayoutRequest &graph) {
    return decodeLayoutReply(graph, LayoutProcess::shared().await(encodeLayoutRequest(graph)));
}

} // namespace stagelight
