#include "engine/sql/parser/SqlLexer.h"

#include "engine/syntax/Characters.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Text.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace stagelight::sql {
namespace {

class SqlLexer {
public:
    explicit SqlLexer(std::string_view source) : source(source) {}

    std::vector<SqlToken> run() {
        std::vector<SqlToken> tokens;
        do {
            skipBlanks();
            const std::uint32_t begin = at;
            SqlToken token = nextToken();
            token.span = {begin, at};
            tokens.push_back(std::move(token));
        } while (tokens.back().kind != SqlToken::Kind::End);
        return tokens;
    }

private:
    using Kind = SqlToken::Kind;

    std::string_view rest() const { return source.substr(at); }
    char peek(std::size_t ahead = 0) const { return at + ahead < source.size() ? source[at + ahead] : '\0'; }
    bool isAtWordPart() const { return at < source.size() && continuesName(firstCharacter(rest()).code); }

    void skipBlanks() {
        while (at < source.size()) {
            const Character next = firstCharacter(rest());
            if (rest().starts_with("--")) {
                at = std::min(source.find_first_of("\r\n", at), source.size());
            } else if (rest().starts_with("/*") && peek(2) != '+') {
                skipComment();
            } else if ((next.code >= 0 && next.code <= ' ') || isInvisible(next.code)) {
                at += next.size;
            } else {
                return;
            }
        }
    }

    void skipComment() {
        const std::uint32_t begin = at;
        int depth = 0;
        do {
            if (at >= source.size()) {
                failSql(source, {begin, begin + 2}, "Found an unclosed bracketed comment.", "End it with */.",
                        "UNCLOSED_BRACKETED_COMMENT");
            }
            const int change = rest().starts_with("/*") ? 1 : rest().starts_with("*/") ? -1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        } while (depth > 0);
    }

    SqlToken nextToken() {
        if (at == source.size()) {
            return {};
        }
        const bool isRaw = (peek() == 'r' || peek() == 'R') && (peek(1) == '\'' || peek(1) == '"');
        at += isRaw ? 1 : 0;
        if (peek() == '\'' || peek() == '"') {
            return {.kind = Kind::String, .text = readQuoted(!isRaw)};
        }
        if (peek() == '`') {
            return {.kind = Kind::QuotedName, .text = readQuoted(false)};
        }
        if (isAtWordPart() || (peek() == '.' && isDigit(peek(1)))) {
            return readWordOrNumber();
        }
        return {.kind = Kind::Symbol, .text = readSymbol()};
    }

    void skipDigits() {
        while (isDigit(peek())) {
            ++at;
        }
    }

    /// A name may start with digits, so `1st` is a word and `1L` a number.
    SqlToken readWordOrNumber() {
        const std::uint32_t begin = at;
        skipDigits();
        if (peek() == '.') {
            ++at;
            skipDigits();
        }
        const std::size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if (at > begin && (peek() == 'e' || peek() == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            skipDigits();
        }
        const std::size_t digits = at - begin;
        while (isAtWordPart()) {
            at += firstCharacter(rest()).size;
        }
        std::string text =
            boost::to_upper_copy(std::string(slice(source, {begin, at})), std::locale::classic());
        const std::string_view suffix = std::string_view(text).substr(digits);
        const bool isSuffix =
            suffix.empty() || suffix == "BD" ||
            (suffix.size() == 1 && std::string_view("LSYDF").find(suffix) != std::string_view::npos);
        return {.kind = digits > 0 && isSuffix ? Kind::Number : Kind::Word, .text = std::move(text)};
    }

    std::string readSymbol() {
        std::string_view symbol = rest().substr(0, firstCharacter(rest()).size);
        for (const std::string_view longer :
             {"/*+", "<=>", "<=", ">=", "<>", "!=", "==", "||", "->", "::", "|>", "*/"}) {
            if (rest().starts_with(longer) && (longer != "*/" || isInHint)) {
                symbol = longer;
                break;
            }
        }
        isInHint = symbol == "/*+" || (isInHint && symbol != "*/");
        at += symbol.size();
        return std::string(symbol);
    }

    std::string readQuoted(bool hasEscapes) {
        const std::uint32_t begin = at;
        const char quote = source[at++];
        std::string text;
        while (at < source.size()) {
            if (peek() == quote && peek(1) != quote) {
                ++at;
                return text;
            }
            if (hasEscapes && peek() == '\\' && at + 1 < source.size()) {
                readEscape(text);
            } else {
                text += peek();
                at += peek() == quote ? 2 : 1;
            }
        }
        failSql(source, {begin, begin + 1}, fmt::format("Syntax error at or near '{}'.", quote),
                "This quote is never closed.");
    }

    /// Takes `size` digits that follow the first `skipped` bytes, if they are there.
    std::optional<std::uint32_t> takeCode(std::size_t skipped, std::size_t size, int base) {
        const std::string_view digits = rest().substr(skipped, size);
        std::uint32_t code = 0;
        const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
        if (result.ptr != digits.data() + size || result.ec != std::errc()) {
            return std::nullopt;
        }
        at += skipped + size;
        return code;
    }

    void readEscape(std::string &text) {
        const char letter = peek(1);
        std::optional<std::uint32_t> code = letter == 'u'                    ? takeCode(2, 4, 16)
                                            : letter == 'U'                  ? takeCode(2, 8, 16)
                                            : letter == '0' || letter == '1' ? takeCode(1, 3, 8)
                                                                             : std::nullopt;
        if (code && *code >> 10 == 0xD800 >> 10 && rest().starts_with("\\u")) {
            code = 0x10000 + ((*code & 0x3FF) << 10) + (takeCode(2, 4, 16).value_or(0) & 0x3FF);
        }
        if (code) {
            appendCodePoint(text, *code > 0x10FFFF || *code >> 11 == 0xD800 >> 11 ? U'?' : *code);
            return;
        }
        // LIKE needs the backslash before its wildcards.
        if (letter == '%' || letter == '_') {
            text += '\\';
        }
        const std::size_t known = std::string_view("0bnrtZ").find(letter);
        text += known == std::string_view::npos ? letter : "\0\b\n\r\t\x1A"[known];
        at += 2;
    }

    std::string_view source;
    std::uint32_t at = 0;
    bool isInHint = false;
};

} // namespace

std::vector<SqlToken> splitSql(std::string_view source) {
    constexpr std::size_t longestText = std::size_t{16} << 20;
    if (source.size() > longestText) {
        unsupported("SQL of more than 16 MB", "Put the data in a file, and read that.");
    }
    return SqlLexer(source).run();
}

void failSql(std::string_view source, Span where, std::string_view message, std::string hint,
             std::string_view errorClass) {
    const std::string_view before = source.substr(0, where.begin);
    const std::size_t lineStart = before.rfind('\n') + 1;
    const std::size_t column = countCodePoints(before.substr(lineStart));
    const std::string_view line = source.substr(lineStart, source.find('\n', lineStart) - lineStart);
    constexpr std::size_t longestShown = 400;
    const std::string excerpt =
        column < longestShown ? fmt::format("\n\n== SQL ==\n{}\n{}^^^",
                                            elide(std::string(line), longestShown), std::string(column, '-'))
                              : "";
    fail("ParseException",
         fmt::format("[{}] {} SQLSTATE: 42601 (line {}, pos {}){}", errorClass, message,
                     std::ranges::count(before, '\n') + 1, column, excerpt),
         std::move(hint));
}

} // namespace stagelight::sql
