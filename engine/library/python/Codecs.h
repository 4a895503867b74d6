#pragma once

#include <string>
#include <string_view>

/// Text to and from bytes, with Python's names for encodings and for ways of handling errors.
namespace stagelight::py {

/// Raises a LookupError for an unknown encoding.
void checkEncoding(std::string_view encoding);
std::string decode(std::string_view bytes, std::string_view encoding, std::string_view errors);
/// A byte order mark is only written at the start of a text.
std::string encode(std::string_view text, std::string_view encoding, std::string_view errors,
                   bool isStart = true);

} // namespace stagelight::py
