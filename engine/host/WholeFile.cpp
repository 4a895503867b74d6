#include "engine/host/WholeFile.h"

#include "engine/value/ProgramError.h"

#include <fstream>

namespace stagelight {

std::optional<std::string> readFileBytes(const std::filesystem::path &file) {
    std::error_code error;
    if (std::filesystem::is_character_file(file, error)) {
        return "";
    }
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        return std::nullopt;
    }
    checkAllocation(static_cast<double>(size));
    std::ifstream input(file, std::ios::binary);
    std::string bytes(size, '\0');
    if (!input || input.read(bytes.data(), std::ssize(bytes)).bad()) {
        return std::nullopt;
    }
    bytes.resize(input.gcount());
    return bytes;
}

} // namespace stagelight
