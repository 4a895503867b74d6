#include "engine/api/fetching/Downloader.h"

#include "engine/eval/Runtime.h"
#include "engine/host/DownloadCache.h"
#include "engine/host/Paths.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {
namespace {

using DownloadState = trace::Download::State;

constexpr double defaultTimeOutInSeconds = 30;
constexpr double defaultLimitInMegabytes = 500;
constexpr std::size_t longestErrorPage = 1 << 16;
constexpr trace::Microseconds timeBetweenReports = 100'000;
constexpr int statusOk = 200;

/// Ends a download that cannot be finished.
struct DownloadFailure {
    std::string reason;
};

/// Partial content is no success, since none was asked for.
bool isWholeContent(int status) {
    return status / 100 == 2 && status != 206;
}

/// A URL is shown in terminals and in the question to the user, where nothing in it may hide.
void checkUrl(const std::string &url) {
    if (url.size() > Downloader::longestUrl) {
        unsupported(fmt::format("a URL of more than {} characters", Downloader::longestUrl));
    }
    if (std::ranges::any_of(url, [](unsigned char byte) { return byte < ' ' || byte == 127; })) {
        unsupported("a URL with a line break or another control character in it", "Strip the URL first.");
    }
    if (!isWebUrl(url)) {
        unsupported(fmt::format("fetching '{}'", url), "Only http:// and https:// URLs can be fetched.");
    }
}

void takeCopy(trace::Download &download, const CachedCopy &copy, DownloadState state) {
    download.state = state;
    download.file = textOfPath(copy.file);
    download.location = copy.location;
    download.contentType = copy.contentType;
    download.fetchedAt = copy.fetchedAt;
    download.status = statusOk;
    download.errorPage.clear();
}

std::string describeCopy(const trace::Download &download) {
    const std::chrono::sys_seconds fetchedAt{std::chrono::seconds(download.fetchedAt)};
    const std::chrono::year_month_day day(std::chrono::floor<std::chrono::days>(fetchedAt));
    return fmt::format("{} was read from a copy fetched on {}-{:02}-{:02}. {}", download.url, int(day.year()),
                       unsigned(day.month()), unsigned(day.day()),
                       download.error.empty()
                           ? "To fetch it again, add --allow-network --refresh."
                           : fmt::format("It could not be refreshed: {}.", download.error));
}

} // namespace

Fetched Downloader::get(const std::string &url, std::optional<double> patience) {
    checkUrl(url);
    const std::scoped_lock lock(fetching);
    if (!settled.contains(url)) {
        trace::Download download{.url = url, .location = url, .span = Runtime::current().at};
        const double timeOut = limit("spark.stagelight.downloadTimeout", defaultTimeOutInSeconds);
        if (!repeatEarlier(download)) {
            settle(download, std::min(timeOut, patience.value_or(timeOut)));
        }
        report(download);
        settled[url] = std::move(download);
    }
    const trace::Download &download = settled[url];
    if (download.state == DownloadState::Withheld) {
        return withheld(download);
    }
    return {.file = pathFromText(download.file),
            .location = download.location,
            .status = download.status,
            .contentType = download.contentType,
            .error = download.state == DownloadState::Failed ? download.error : "",
            .errorPage = download.errorPage,
            .remedy = "Check the URL and the connection. In the window, a local file can stand in for it."};
}

bool Downloader::repeatEarlier(trace::Download &download) const {
    if (!request.luck || !request.luck->downloads.contains(download.url)) {
        return false;
    }
    const trace::Download &earlier = request.luck->downloads.at(download.url);
    std::error_code error;
    if (earlier.state != DownloadState::Failed && earlier.state != DownloadState::Withheld &&
        !std::filesystem::exists(pathFromText(earlier.file), error)) {
        return false;
    }
    const Span span = download.span;
    download = earlier;
    download.span = span;
    return true;
}

void Downloader::settle(trace::Download &download, double timeOut) {
    const trace::FetchRules &rules = request.fetching;
    if (const auto standIn = rules.standIns.find(download.url); standIn != rules.standIns.end()) {
        useStandIn(download, standIn->second);
        return;
    }
    const std::optional<CachedCopy> copy = findCachedCopy(download.url);
    const bool mayConnect = connections.transport && request.mode != RunRequest::Mode::Preview;
    download.state = DownloadState::Withheld;
    if (mayConnect &&
        (!copy || rules.refreshesAll || std::ranges::count(rules.refreshed, download.url) > 0)) {
        fetch(download, timeOut);
    }
    if (copy && (download.state == DownloadState::Withheld || download.state == DownloadState::Failed)) {
        takeCopy(download, *copy, DownloadState::Cached);
        // A window that can ask shows the date itself.
        if (mayConnect && !connections.awaitConsent) {
            recorder.notice(download.url, download.span, describeCopy(download));
        }
    }
}

void Downloader::useStandIn(trace::Download &download, const std::string &path) {
    download.location = download.url;
    if (std::error_code error; !std::filesystem::is_regular_file(pathFromText(path), error)) {
        download.state = DownloadState::Failed;
        download.error = fmt::format("its stand-in, {}, is missing", path);
        return;
    }
    download.state = DownloadState::Local;
    download.file = path;
    download.status = statusOk;
}

void Downloader::fetch(trace::Download &download, double timeOut) {
    try {
        bool needsConsent = true;
        for (int redirects = 0; !needsConsent || getConsent(download); ++redirects) {
            const Reply reply = receive(download, timeOut);
            if (reply.redirect.empty()) {
                return;
            }
            if (redirects == mostRedirects) {
                throw DownloadFailure{fmt::format("it was redirected more than {} times", mostRedirects)};
            }
            if (!isWebUrl(reply.redirect) || reply.redirect.size() > longestUrl) {
                throw DownloadFailure{"it was redirected to an address that cannot be fetched"};
            }
            download.location = reply.redirect;
            needsConsent = reply.leavesHost;
        }
        return;
    } catch (const DownloadFailure &failure) {
        download.error = failure.reason;
    } catch (const std::filesystem::filesystem_error &error) {
        download.error = "its copy could not be saved: " + error.code().message();
    }
    download.state = DownloadState::Failed;
}

bool Downloader::getConsent(trace::Download &download) {
    if (request.fetching.allowsAll || std::ranges::count(request.fetching.agreed, download.location) > 0) {
        return true;
    }
    trace::Answer answer;
    if (connections.awaitConsent) {
        download.state = DownloadState::Asking;
        report(download);
        answer = connections.awaitConsent();
    }
    download.state = DownloadState::Withheld;
    if (answer.line) {
        useStandIn(download, *answer.line);
    }
    return answer.agrees;
}

Reply Downloader::receive(trace::Download &download, double timeOut) {
    const double megabytes = limit("spark.stagelight.downloadLimit", defaultLimitInMegabytes);
    download.state = DownloadState::Receiving;
    download.received = 0;
    download.size = -1;
    download.errorPage.clear();
    report(download);
    NewCopy copy(download.url);
    trace::Microseconds reported = recorder.now();
    Reply reply =
        connections.transport(download.location, timeOut, [&](const Reply &head, std::string_view bytes) {
            Runtime::current().settings.host.stop.check();
            download.size = head.size;
            download.received += std::ssize(bytes);
            if (static_cast<double>(std::max(download.size, download.received)) > megabytes * 1e6) {
                throw DownloadFailure{fmt::format("it is larger than the limit of {} MB", megabytes)};
            }
            if (isWholeContent(head.status)) {
                copy.write(bytes);
            } else {
                download.errorPage += bytes.substr(0, longestErrorPage - download.errorPage.size());
            }
            if (recorder.now() - reported > timeBetweenReports) {
                reported = recorder.now();
                report(download);
            }
        });
    if (!reply.error.empty()) {
        throw DownloadFailure{reply.error};
    }
    if (!reply.redirect.empty()) {
        return reply;
    }
    if (!isWholeContent(reply.status)) {
        download.status = reply.status;
        download.contentType = reply.contentType;
        throw DownloadFailure{reply.reason.empty() ? "no reason given" : reply.reason};
    }
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    takeCopy(download,
             copy.keep({.location = download.location,
                        .contentType = reply.contentType,
                        .fetchedAt = now.time_since_epoch().count()}),
             DownloadState::Fetched);
    return reply;
}

void Downloader::report(const trace::Download &download) {
    recorder.emit(trace::Put<trace::Download>{static_cast<int>(settled.size()), download});
}

Fetched Downloader::withheld(const trace::Download &download) {
    if (request.mode != RunRequest::Mode::Preview) {
        return {.location = download.location,
                .error =
                    fmt::format("you have not agreed to {} {}",
                                download.location == download.url ? "fetching" : "following its redirect to",
                                download.location),
                .remedy = connections.awaitConsent
                              ? "Run again and agree, or choose a local file to stand in for it."
                              : "Add --allow-network, or run the program in the window and agree."};
    }
    constexpr const char *advice = "Run the program once, and previews will read the copy that it keeps.";
    if (!Runtime::current().onStatement) {
        unsupported("fetching in a preview", advice);
    }
    recorder.notice(download.url, download.span, fmt::format("A preview fetches nothing. {}", advice));
    throw ProgramExit{};
}

/// Only the user's own settings count, never the program's.
double Downloader::limit(const std::string &setting, double otherwise) const {
    const auto found = request.conf.find(setting);
    const double given = found == request.conf.end() ? 0 : std::strtod(found->second.c_str(), nullptr);
    return given > 0 ? given : otherwise;
}

void Downloader::share(const std::string &name, const std::string &path) {
    const std::scoped_lock lock(sharing);
    sharedFiles[name] = path;
}

std::optional<std::string> Downloader::shared(const std::string &name) {
    const std::scoped_lock lock(sharing);
    const auto found = sharedFiles.find(name);
    return found == sharedFiles.end() ? std::nullopt : std::optional(found->second);
}

} // namespace stagelight
