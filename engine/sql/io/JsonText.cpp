#include "engine/sql/io/JsonText.h"

#include "engine/value/ProgramError.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace stagelight::sql {
namespace {

/// Moves a string from the start of `rest` to `strict`, in double quotes.
void takeJsonString(std::string_view &rest, std::string &strict, JsonDialect dialect) {
    const char quote = rest.front();
    strict += '"';
    std::size_t at = 1;
    for (; at < rest.size() && rest[at] != quote; ++at) {
        if (rest[at] == '\\' && at + 1 < rest.size()) {
            strict += rest[++at] == '\'' && dialect.allowsSingleQuotes ? "'" : rest.substr(at - 1, 2);
        } else {
            strict += rest[at] == '"' ? "\\\"" : rest.substr(at, 1);
        }
    }
    strict += at < rest.size() ? "\"" : "";
    rest.remove_prefix(std::min(at + 1, rest.size()));
}

/// The same for a number. A whole one beyond 64 bits becomes a float.
void takeJsonNumber(std::string_view &rest, std::string &strict) {
    const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789+-.eE"));
    const bool isWhole = number.find_first_of(".eE") == std::string_view::npos;
    const std::string_view limit = number.starts_with('-') ? "-9223372036854775808" : "18446744073709551615";
    strict += number;
    strict += isWhole && std::pair(number.size(), number) > std::pair(limit.size(), limit) ? ".0" : "";
    rest.remove_prefix(number.size());
}

/// 0 unless the text starts with a whole comment.
std::size_t jsonCommentLength(std::string_view text) {
    if (text.starts_with("//")) {
        return std::min(text.find_first_of("\r\n"), text.size());
    }
    const std::size_t end = text.find("*/", 2);
    return text.starts_with("/*") && end != std::string_view::npos ? end + 2 : 0;
}

std::string asStrictJson(std::string_view rest, JsonDialect dialect) {
    rest.remove_prefix(rest.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::string strict;
    while (!rest.empty()) {
        const char byte = rest.front();
        if (byte == '"' || (byte == '\'' && dialect.allowsSingleQuotes)) {
            takeJsonString(rest, strict, dialect);
        } else if (byte == '-' || (byte >= '0' && byte <= '9')) {
            takeJsonNumber(rest, strict);
        } else if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
            unsupported("NaN and Infinity in JSON", "Write null in their place.");
        } else if (byte != '/') {
            strict += byte;
            rest.remove_prefix(1);
        } else if (const std::size_t length = dialect.allowsComments ? jsonCommentLength(rest) : 0;
                   length > 0) {
            strict += ' ';
            rest.remove_prefix(length);
        } else {
            return {};
        }
    }
    return strict;
}

std::optional<Json> parseStrictJson(std::string_view text) {
    constexpr std::size_t deepest = 1000;
    static thread_local simdjson::dom::parser parser;
    simdjson::error_code error =
        parser.max_depth() == deepest + 1 ? simdjson::SUCCESS : parser.allocate(text.size(), deepest + 1);
    Json json;
    if (error == simdjson::SUCCESS) {
        error = parser.parse(text.data(), text.size()).get(json);
    }
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    return error == simdjson::SUCCESS ? std::optional(json) : std::nullopt;
}

} // namespace

std::optional<Json> parseJson(std::string_view text, JsonDialect dialect) {
    const std::optional<Json> json = parseStrictJson(text);
    return json ? json : parseStrictJson(asStrictJson(text, dialect));
}

std::optional<Json> memberOf(Json json, std::string_view name) {
    std::optional<Json> found;
    if (json.is_object()) {
        for (const auto [key, member] : simdjson::dom::object(json)) {
            found = key == name ? member : found;
        }
    }
    return found;
}

bool isBlankJson(std::string_view text) {
    return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

void appendJsonString(std::string &text, std::string_view content) {
    const auto needsEscape = [](unsigned char byte) { return byte < ' ' || byte == '"' || byte == '\\'; };
    if (std::ranges::any_of(content, needsEscape)) {
        text += nlohmann::json(content).dump();
    } else {
        (text += '"').append(content) += '"';
    }
}

} // namespace stagelight::sql
