#pragma once

#include <QMap>
#include <QTcpServer>
#include <QTcpSocket>

namespace stagelight {

/// Answers HTTP requests on this computer alone, with the bytes that it is given for each path.
/// It leaves a request for any other path waiting.
class LoopbackServer {
public:
    LoopbackServer() {
        server.listen(QHostAddress::LocalHost);
        QObject::connect(&server, &QTcpServer::newConnection, [this] {
            ++connections;
            QTcpSocket *socket = server.nextPendingConnection();
            QObject::connect(socket, &QTcpSocket::readyRead, [this, socket] { answer(*socket); });
        });
    }

    std::string url(const std::string &path) const {
        return "http://127.0.0.1:" + std::to_string(server.serverPort()) + path;
    }
    void serve(const QByteArray &path, const QByteArray &body) {
        replies[path] =
            "HTTP/1.1 200 OK\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body;
    }
    void redirect(const QByteArray &path, const std::string &target) {
        replies[path] = "HTTP/1.1 302 Found\r\nLocation: " + QByteArray::fromStdString(target) + "\r\n\r\n";
    }

    QMap<QByteArray, QByteArray> replies;
    int connections = 0;

private:
    void answer(QTcpSocket &socket) {
        const QByteArray request = socket.peek(socket.bytesAvailable());
        if (const QByteArray path = request.split(' ').value(1);
            request.endsWith("\r\n\r\n") && replies.contains(path)) {
            socket.write(replies[path]);
            socket.disconnectFromHost();
        }
    }

    QTcpServer server;
};

} // namespace stagelight
