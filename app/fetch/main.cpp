// stagelight-fetch SECONDS: makes one GET request for the URL on standard input, following no redirect.
// It writes the head of the reply as a line of JSON, then the body. If the whole reply does not arrive, or
// nothing does for so many seconds, it exits with 1 after a line on standard error that says why.

#include "app/EndWithParent.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLoggingCategory>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QRegularExpression>
#include <QTimer>

namespace {

/// A server's words end up in a terminal.
QString printable(QString text) {
    return text.replace(QRegularExpression("[^ -~]"), "?").left(200);
}

bool leavesHost(const QUrl &from, const QUrl &to) {
    const bool staysEncrypted = from.scheme() == to.scheme() || to.scheme() == "https";
    return from.host() != to.host() || from.port() != to.port() || !staysEncrypted;
}

QJsonObject headOf(const QNetworkReply &reply) {
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const QVariant size = reply.header(QNetworkRequest::ContentLengthHeader);
    QJsonObject head{
        {"status", status},
        {"reason", printable(reply.attribute(QNetworkRequest::HttpReasonPhraseAttribute).toString())},
        {"contentType", printable(reply.header(QNetworkRequest::ContentTypeHeader).toString())},
        {"size", size.isValid() ? size.toLongLong() : -1}};
    if (const QUrl target = reply.attribute(QNetworkRequest::RedirectionTargetAttribute).toUrl();
        target.isValid()) {
        const QUrl whole = reply.url().resolved(target);
        head["redirect"] = QString::fromLatin1(whole.toEncoded());
        head["leavesHost"] = leavesHost(reply.url(), whole);
    }
    return head;
}

[[noreturn]] void giveUp(const QString &reason) {
    std::fputs(qPrintable(printable(reason)), stderr);
    std::_Exit(1);
}

} // namespace

int main(int argc, char **argv) {
    stagelight::endWithParent();
    const QCoreApplication application(argc, argv);
    QLoggingCategory::setFilterRules("*=false");
    QFile input;
    QFile output;
    input.open(stdin, QIODevice::ReadOnly);
    output.open(stdout, QIODevice::WriteOnly);
    const QUrl url(QString::fromUtf8(input.readAll()));
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https")) {
        giveUp("it is not a valid URL");
    }

    QNetworkRequest request(url);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setHeader(QNetworkRequest::UserAgentHeader, "Stagelight/" STAGELIGHT_VERSION);
    request.setRawHeader("Accept-Encoding", "identity"); // so that sizes are those of the file
    QNetworkAccessManager network;
    QNetworkReply *reply = network.get(request);
    reply->setReadBufferSize(1 << 20);

    QTimer silence;
    silence.callOnTimeout([] { giveUp("timed out"); });
    silence.start(
        static_cast<int>(std::clamp(QCoreApplication::arguments().value(1).toDouble(), 0.001, 1e6) * 1000));
    bool hasHead = false;
    const auto pass = [&] {
        if (!std::exchange(hasHead, true)) {
            const QJsonObject head = headOf(*reply);
            output.write(QJsonDocument(head).toJson(QJsonDocument::Compact) + '\n');
            if (head.contains("redirect")) {
                output.flush();
                std::_Exit(0);
            }
        }
        if (output.write(reply->readAll()) < 0 || !output.flush()) {
            giveUp("the download was cancelled");
        }
        silence.start();
    };
    QObject::connect(reply, &QNetworkReply::metaDataChanged, pass);
    QObject::connect(reply, &QNetworkReply::readyRead, pass);
    QObject::connect(reply, &QNetworkReply::finished, [&] {
        // Qt counts a status such as 404 as an error too, but that is an answer.
        const bool isRefusal = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt() >= 400;
        if (reply->error() != QNetworkReply::NoError && !isRefusal) {
            giveUp(reply->errorString());
        }
        pass();
        QCoreApplication::quit();
    });
    return QCoreApplication::exec();
}
