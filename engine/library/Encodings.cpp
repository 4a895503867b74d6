#include "engine/library/Encodings.h"

#include "engine/library/Unicode.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Text.h"

#include <iconv.h>

#include <cerrno>

namespace stagelight {
namespace {

class Conversion {
public:
    Conversion(const std::string &from, const std::string &to)
        : state(iconv_open(to.c_str(), from.c_str())) {}
    ~Conversion() {
        if (exists()) {
            iconv_close(state);
        }
    }
    Conversion(const Conversion &) = delete;
    Conversion &operator=(const Conversion &) = delete;

    bool exists() const { return std::bit_cast<std::intptr_t>(state) != -1; }
    /// Converts as much as it can, and says how many bytes that was.
    std::size_t append(std::string_view input, std::string &output) const {
        if (!exists()) {
            unsupported("this text encoding");
        }
        char *next = const_cast<char *>(input.data());
        for (std::size_t left = input.size(); left > 0;) {
            std::array<char, 4096> buffer;
            char *end = buffer.data();
            std::size_t room = buffer.size();
            const bool stuck = iconv(state, &next, &left, &end, &room) == SIZE_MAX && errno != E2BIG;
            output.append(buffer.data(), end);
            if (stuck) {
                break;
            }
        }
        return next - input.data();
    }

private:
    iconv_t state;
};

/// `appendValid(rest)` converts up to the first problem; `skipProblem(at)` deals with it. Both count bytes.
void convertAll(std::string_view input, const auto &appendValid, const auto &skipProblem) {
    for (std::size_t at = 0; (at += appendValid(input.substr(at))) < input.size();) {
        at += skipProblem(at);
    }
}

} // namespace

bool isKnownEncoding(const std::string &encoding) {
    return encoding == "UTF-8" || (!encoding.empty() && encoding.find('/') == std::string::npos &&
                                   Conversion(encoding, "UTF-8").exists());
}

std::string decodeText(std::string_view bytes, const std::string &encoding, const Mend &mend) {
    std::string text;
    const auto skip = [&](std::size_t at, std::size_t size) {
        text += mend(at, size);
        return size;
    };
    if (encoding == "UTF-8") {
        convertAll(
            bytes,
            [&](std::string_view rest) {
                const std::size_t valid = validUtf8Prefix(rest);
                text += rest.substr(0, valid);
                return valid;
            },
            [&](std::size_t at) { return skip(at, brokenLength(bytes.substr(at))); });
        return text;
    }
    const Conversion conversion(encoding, "UTF-8");
    const std::size_t unit = encoding.starts_with("UTF-16") ? 2 : 1;
    convertAll(
        bytes, [&](std::string_view rest) { return conversion.append(rest, text); },
        [&](std::size_t at) { return skip(at, std::min(unit, bytes.size() - at)); });
    return text;
}

std::string encodeText(std::string_view text, const std::string &encoding, const Mend &mend) {
    if (encoding == "UTF-8") {
        return std::string(text);
    }
    const Conversion conversion("UTF-8", encoding);
    std::string bytes;
    convertAll(
        text, [&](std::string_view rest) { return conversion.append(rest, bytes); },
        [&](std::size_t at) {
            const std::size_t size = offsetOfCodePoint(text.substr(at), 1);
            conversion.append(mend(at, size), bytes);
            return size;
        });
    return bytes;
}

} // namespace stagelight
