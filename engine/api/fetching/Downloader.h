#pragma once

#include "engine/api/fetching/Connections.h"
#include "engine/scheduler/Recorder.h"

#include <mutex>

namespace stagelight {

/// Decides where each URL of a run comes from: the run that it repeats, a stand-in, the cache, or with
/// consent the network. It tells the trace as it goes.
class Downloader final : public Downloads {
public:
    static constexpr std::size_t longestUrl = 2000;
    static constexpr int mostRedirects = 10;

    Downloader(const RunRequest &request, const Connections &connections, Recorder &recorder)
        : request(request), connections(connections), recorder(recorder) {}

    Fetched get(const std::string &url, std::optional<double> patience) override;
    void share(const std::string &name, const std::string &path) override;
    std::optional<std::string> shared(const std::string &name) override;

private:
    void settle(trace::Download &download, double timeOut);
    bool repeatEarlier(trace::Download &download) const;
    void useStandIn(trace::Download &download, const std::string &path);
    void fetch(trace::Download &download, double timeOut);
    /// If not, the download has ended one way or another.
    bool getConsent(trace::Download &download);
    Reply receive(trace::Download &download, double timeOut);
    void report(const trace::Download &download);
    /// A preview ends here.
    Fetched withheld(const trace::Download &download);
    double limit(const std::string &setting, double otherwise) const;

    const RunRequest &request;
    const Connections &connections;
    Recorder &recorder;
    std::mutex fetching; ///< One URL at a time, so that the user has one question and one progress bar.
    std::map<std::string, trace::Download> settled;
    std::mutex sharing;
    std::map<std::string, std::string> sharedFiles;
};

} // namespace stagelight
