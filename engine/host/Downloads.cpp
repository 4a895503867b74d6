#include "engine/host/Downloads.h"

#include "engine/host/WholeFile.h"
#include "engine/value/ProgramError.h"

#include <boost/algorithm/string/predicate.hpp>

namespace stagelight {

std::string Fetched::bytes() const {
    if (!error.empty()) {
        return errorPage;
    }
    std::optional<std::string> all = readFileBytes(file);
    if (!all) {
        fail("OSError", "the copy of " + location + " could not be read");
    }
    return *std::move(all);
}

bool isWebUrl(std::string_view text) {
    return boost::istarts_with(text, "http://") || boost::istarts_with(text, "https://");
}

std::string fileNameOfUrl(std::string_view url) {
    const std::string_view path = url.substr(0, url.find_first_of("?#"));
    return std::string(path.substr(path.rfind('/') + 1));
}

} // namespace stagelight
