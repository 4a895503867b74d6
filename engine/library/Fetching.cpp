#include "engine/library/Fetching.h"

#include "engine/eval/Runtime.h"

#include <fmt/format.h>

namespace stagelight {

Downloads &programDownloads() {
    Downloads *downloads = Runtime::current().settings.host.downloads;
    if (!downloads) {
        unsupported("reading from a URL");
    }
    return *downloads;
}

Fetched fetchAsJava(const std::string &url) {
    Fetched fetched = programDownloads().get(url);
    if (fetched.status == 404 || fetched.status == 410) {
        fail("java.io.FileNotFoundException", url, fetched.remedy);
    }
    if (!fetched.error.empty()) {
        fail("java.io.IOException",
             fetched.status > 0
                 ? fmt::format("Server returned HTTP response code: {} for URL: {}", fetched.status, url)
                 : fmt::format("{} could not be fetched: {}", url, fetched.error),
             fetched.remedy);
    }
    return fetched;
}

} // namespace stagelight
