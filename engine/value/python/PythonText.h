#pragma once

#include <string>
#include <string_view>

/// How Python writes floats, strings and bytes.
namespace stagelight::py {

/// The shortest digits that read back as the same number: "0.1", "3.0", "1e+16".
std::string floatRepr(double number);
std::string stringRepr(std::string_view text);
std::string bytesRepr(std::string_view bytes);
/// With an escape for every character beyond ASCII.
std::string escapeNonAscii(std::string_view text);
bool isPrintable(char32_t character);

} // namespace stagelight::py
