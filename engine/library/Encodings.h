#pragma once

#include <functional>
#include <string>
#include <string_view>

/// Between bytes in a named encoding and UTF-8. Names are iconv's: "UTF-8", "ISO-8859-1", "CP1252".
namespace stagelight {

/// Is given the bytes of the input that cannot be converted. Returns the text to stand for them, or raises.
using Mend = std::function<std::string(std::size_t start, std::size_t size)>;

bool isKnownEncoding(const std::string &encoding);
std::string decodeText(std::string_view bytes, const std::string &encoding, const Mend &mend);
std::string encodeText(std::string_view text, const std::string &encoding, const Mend &mend);

} // namespace stagelight
