#include "app/FetchProcess.h"

#include "engine/host/Paths.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QScopeGuard>
#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>

namespace stagelight {
namespace {

constexpr int millisecondsBetweenChecks = 50;

/// Qt knows where the executable is only once there is an application, which a run does without.
QString fetcherPath() {
    const std::filesystem::path self = std::filesystem::weakly_canonical(boost::dll::program_location());
    return QString::fromStdString(textOfPath(self.parent_path() / "stagelight-fetch"));
}

Reply readHead(const QByteArray &line) {
    const QJsonObject head = QJsonDocument::fromJson(line).object();
    return {.status = head["status"].toInt(),
            .reason = head["reason"].toString().toStdString(),
            .contentType = head["contentType"].toString().toStdString(),
            .size = head["size"].toInteger(),
            .redirect = head["redirect"].toString().toStdString(),
            .leavesHost = head["leavesHost"].toBool()};
}

} // namespace

Reply fetchInChild(const std::string &url, double timeOut, const ReceiveBytes &receive) {
    QProcess child;
    const auto end = qScopeGuard([&] {
        child.kill();
        child.waitForFinished();
    });
    child.start(fetcherPath(), {QString::number(timeOut)});
    if (!child.waitForStarted()) {
        return {.error = child.program().toStdString() + " could not be started"};
    }
    child.write(QByteArray::fromStdString(url));
    child.closeWriteChannel();

    Reply reply;
    std::int64_t received = 0;
    while (child.state() != QProcess::NotRunning || child.bytesAvailable() > 0) {
        child.waitForReadyRead(millisecondsBetweenChecks);
        if (reply.status == 0 && child.canReadLine()) {
            reply = readHead(child.readLine());
        }
        const bool awaitsHead = reply.status == 0 && child.state() != QProcess::NotRunning;
        const QByteArray bytes = awaitsHead ? QByteArray() : child.readAll();
        received += bytes.size();
        receive(reply, {bytes.data(), static_cast<std::size_t>(bytes.size())});
    }
    const bool isCutShort = reply.redirect.empty() && received < reply.size;
    if (child.exitStatus() != QProcess::NormalExit || child.exitCode() != 0 || reply.status == 0 ||
        isCutShort) {
        reply.error = child.readAllStandardError().toStdString();
        reply.error = reply.error.empty() ? "the connection ended before all of it had arrived" : reply.error;
    }
    return reply;
}

} // namespace stagelight
