#include "engine/host/Downloads.h"

#include "engine/value/ProgramError.h"

#include <boost/algorithm/string/predicate.hpp>

#include <fstream>

namespace stagelight {

std::string Fetched::bytes() const {
    if (!error.empty()) {
        return errorPage;
    }
    std::ifstream input(file, std::ios::binary | std::ios::ate);
    if (!input) {
        fail("OSError", "the copy of " + location + " could not be read");
    }
    checkAllocation(static_cast<double>(input.tellg()));
    std::string all(static_cast<std::size_t>(input.tellg()), '\0');
    input.seekg(0).read(all.data(), std::ssize(all));
    return all;
}

bool isWebUrl(std::string_view text) {
    return boost::istarts_with(text, "http://") || boost::istarts_with(text, "https://");
}

std::string fileNameOfUrl(std::string_view url) {
    const std::string_view path = url.substr(0, url.find_first_of("?#"));
    return std::string(path.substr(path.rfind('/') + 1));
}

} // namespace stagelight
