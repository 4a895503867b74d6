#include "engine/api/EventLogFile.h"

#include "engine/api/Driver.h"
#include "engine/host/LocalFiles.h"
#include "engine/host/Paths.h"
#include "engine/operations/Settings.h"
#include "engine/trace/EventLog.h"

namespace stagelight {
namespace {

bool isOn(const Conf &conf, const std::string &key, bool otherwise) {
    const std::string text = settingOr(conf, key, otherwise ? "true" : "false");
    if (text != "true" && text != "True" && text != "false" && text != "False") {
        fail("IllegalArgumentException", key + " should be boolean, but was " + text);
    }
    return text[0] == 't' || text[0] == 'T';
}

} // namespace

std::unique_ptr<EventLogFile> EventLogFile::open(const Conf &conf, const RunRequest &request,
                                                 Files &programFiles) {
    if (!isOn(conf, "spark.eventLog.enabled", false) || request.mode == RunRequest::Mode::Preview) {
        return nullptr;
    }
    if (isOn(conf, "spark.eventLog.compress", true) &&
        settingOr(conf, "spark.eventLog.compression.codec", "zstd") != "zstd") {
        unsupported("an event log packed with anything but zstd",
                    "Leave spark.eventLog.compression.codec unset.");
    }
    isOn(conf, "spark.eventLog.rolling.enabled", true);
    // The id names the file, which may be where the program could write none of its own.
    if (const std::string &id = conf.at("spark.app.id");
        !id.starts_with("local-") ||
        id.find_first_not_of("0123456789", id.find('-') + 1) != std::string::npos) {
        unsupported("an event log under the id " + id, "Leave spark.app.id unset.");
    }
    auto log = std::make_unique<EventLogFile>();
    log->conf = conf;
    log->trace.source = SourceFile(textOfPath(pathFromText(request.path).filename()), request.text);
    log->folder = settingOr(conf, "spark.eventLog.dir", "/tmp/spark-events");
    log->files = &programFiles;
    const std::optional<FileEntry> folder = programFiles.find(log->folder);
    if (!folder || !folder->isFolder) {
        fail("FileNotFoundException", "File file:" + programFiles.absolute(log->folder) + " does not exist",
             "Make the folder that spark.eventLog.dir names.");
    }
    // A folder that the user has named may lie beyond the program's reach.
    if (settingOr(request.conf, "spark.eventLog.dir", "") == log->folder) {
        log->ownFiles = openLocalFiles({.programFolder = folder->real,
                                        .workingFolder = folder->real,
                                        .overlay = request.mode != RunRequest::Mode::Run});
        log->files = log->ownFiles.get();
        log->folder = ".";
    }
    log->startMillis = std::chrono::duration_cast<std::chrono::milliseconds>(
                           Runtime::current().settings.host.now().time_since_epoch())
                           .count();
    return log;
}

void EventLogFile::write() {
    const std::string &id = conf.at("spark.app.id");
    const bool isPacked = isOn(conf, "spark.eventLog.compress", true);
    const auto put = [&](const std::string &path, const std::string &bytes) {
        if (!(*files->create(path, false) << bytes).flush()) {
            throw FileError{.path = path, .detail = "the disk may be full"};
        }
    };
    try {
        std::string path = folder + "/" + id;
        if (isOn(conf, "spark.eventLog.rolling.enabled", true)) {
            const std::string inner = folder + "/eventlog_v2_" + id;
            files->makeFolder(inner);
            put(inner + "/appstatus_" + id, "");
            path = inner + "/events_1_" + id;
        }
        const std::string lines = trace::eventLog(trace, {conf, std::string(sparkVersion), startMillis});
        put(isPacked ? path + ".zstd" : path, isPacked ? trace::packEventLog(lines) : lines);
    } catch (const FileError &error) {
        fail("IOException", "the event log " + error.path + " could not be written: " + error.detail);
    }
}

} // namespace stagelight
