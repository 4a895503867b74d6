#pragma once

#include <QCache>
#include <QProcess>
#include <QTimer>

#include <optional>

namespace stagelight {

/// The one `stagelight-layout` child, started when first needed and again after it dies. It works on one
/// request at a time, so that those which are superseded while they wait are never sent.
class LayoutProcess : public QObject {
    Q_OBJECT

public:
    static LayoutProcess &shared();
    ~LayoutProcess() override;

    std::optional<QByteArray> cachedReply(const QByteArray &request) const;
    /// `answered` follows once for each request that is not withdrawn.
    void submit(const QByteArray &request);
    void withdraw(const QByteArray &request);
    bool isIdle() const { return working.isEmpty() && waiting.isEmpty(); }
    /// Blocks until the request is answered.
    QByteArray await(const QByteArray &request);

signals:
    void answered(const QByteArray &request, const QByteArray &reply);

private:
    LayoutProcess();
    void sendNext();
    void readReply();
    void childLost(const QString &reason);
    void finish(const QByteArray &reply);

    QProcess child;
    QTimer deadline;
    QByteArrayList waiting; ///< A request is here once for each client that wants it.
    QByteArray working;
    bool mayRetry = true;
    QCache<QByteArray, QByteArray> replies;
};

} // namespace stagelight
