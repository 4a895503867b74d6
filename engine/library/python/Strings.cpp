#include "engine/library/python/Strings.h"

#include "engine/library/Unicode.h"
#include "engine/library/python/Codecs.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Formatting.h"
#include "engine/library/python/Printing.h"

namespace stagelight::py {
namespace {

/// The last place looked up in a long string beyond ASCII, so that a loop over its indexes is not quadratic.
struct StringCursor {
    Value string;
    std::int64_t size = 0;
    std::int64_t index = 0;
    std::size_t offset = 0;
};

StringCursor &cursorIn(const Value &string) {
    StringCursor &cursor = Runtime::current().state<StringCursor>();
    if (!cursor.string.isIdentical(string)) {
        cursor = {.string = string, .size = static_cast<std::int64_t>(countCodePoints(string.asString()))};
    }
    return cursor;
}

Value newString(Call &call) {
    if (!call.has(1) && !call.has(2)) {
        return call.has(0) ? strValue(call[0]) : Value::string("");
    }
    const std::optional<std::string_view> bytes = call.has(0) ? bytesOf(call[0]) : "";
    if (!bytes) {
        fail("TypeError",
             call[0].isString()
                 ? "decoding str is not supported"
                 : fmt::format("decoding to str: need a bytes-like object, {} found", typeName(call[0])));
    }
    return Value::string(decode(*bytes, textOr(call, 1, "utf-8"), textOr(call, 2, "strict")));
}

} // namespace

std::int64_t characterCount(const Value &string) {
    // Shorter ones are quick to count, and would take the cursor from a text that needs it.
    constexpr std::size_t longText = 1000;
    const std::string_view text = string.asString();
    if (isAscii(string)) {
        return std::ssize(text);
    }
    return text.size() < longText ? static_cast<std::int64_t>(countCodePoints(text)) : cursorIn(string).size;
}

std::size_t byteOffset(const Value &string, std::int64_t index) {
    const std::string_view text = string.asString();
    if (isAscii(string) || index == 0) {
        return std::min<std::size_t>(index, text.size());
    }
    StringCursor &cursor = cursorIn(string);
    if (index >= cursor.size) {
        return text.size();
    }
    for (std::string_view before = text.substr(0, cursor.offset); cursor.index > index; --cursor.index) {
        takeLastCodePoint(before);
        cursor.offset = before.size();
    }
    cursor.offset +=
        offsetOfCodePoint(text.substr(cursor.offset), index - std::exchange(cursor.index, index));
    return cursor.offset;
}

std::int64_t characterIndex(const Value &string, std::size_t offset) {
    if (isAscii(string)) {
        return static_cast<std::int64_t>(offset);
    }
    StringCursor &cursor = cursorIn(string);
    const auto [low, high] = std::minmax(offset, cursor.offset);
    const auto between =
        static_cast<std::int64_t>(countCodePoints(string.asString().substr(low, high - low)));
    return cursor.index += offset < std::exchange(cursor.offset, offset) ? -between : between;
}

Value stringItem(const Value &string, const Value &index) {
    const std::string_view text = string.asString();
    const std::int64_t size = isAscii(string) ? std::ssize(text) : cursorIn(string).size;
    const auto part = [&](std::int64_t start, std::int64_t count) {
        const std::size_t from = byteOffset(string, start);
        return text.substr(from, byteOffset(string, start + count) - from);
    };
    const std::optional<RangeBounds> slice = index.isInteger() ? std::nullopt : slicePositions(index, size);
    if (!slice) {
        return substring(string, part(static_cast<std::int64_t>(positionIn(index, size, "string")), 1));
    }
    if (slice->step == 1) {
        return substring(string, part(slice->start, slice->size));
    }
    std::string picked;
    for (std::int64_t taken = 0; taken < slice->size; ++taken) {
        picked += part(slice->start + taken * slice->step, 1);
    }
    return Value::string(picked);
}

Ref<Iterator> iterateCharacters(const Value &string) {
    return makeIterator([string, offset = std::size_t{0}](Value &item) mutable {
        const std::string_view rest = string.asString().substr(offset);
        if (rest.empty()) {
            return false;
        }
        const std::size_t size = (rest.front() & 0x80) == 0 ? 1 : offsetOfCodePoint(rest, 1);
        item = substring(string, rest.substr(0, size));
        offset += size;
        return true;
    });
}

std::string repeatText(std::string_view text, std::int64_t times) {
    checkAllocation(static_cast<double>(text.size()) * static_cast<double>(times));
    const std::size_t size = text.size() * std::max<std::int64_t>(times, 0);
    std::string repeated(size == 0 ? "" : text);
    repeated.reserve(size);
    while (repeated.size() < size) {
        repeated.append(repeated, 0, size - repeated.size());
    }
    return repeated;
}

bool isSpace(char32_t character) {
    if (character < 0x80) {
        return (character >= '\t' && character <= '\r') || (character >= 0x1C && character <= ' ');
    }
    return character == 0x85 || generalCategory(character).front() == 'Z';
}

std::vector<Value> splitLines(std::string_view text, bool keepsEnds) {
    constexpr std::u32string_view ends = U"\n\r\v\f\x1C\x1D\x1E\x85\u2028\u2029";
    std::vector<Value> lines;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t before = text.size() - rest.size();
        const char32_t character = takeCodePoint(rest);
        const bool isEnd = ends.find(character) != std::u32string_view::npos;
        if (isEnd || rest.empty()) {
            rest.remove_prefix(character == '\r' && rest.starts_with('\n') ? 1 : 0);
            lines.push_back(
                Value::string(text.substr(0, keepsEnds || !isEnd ? text.size() - rest.size() : before)));
            text = rest;
        }
    }
    return lines;
}

const Type &strType() {
    static const Type &type = []() -> const Type & {
        Type &string = builtinType({
            .name = "str",
            .constructor = {"str", "object?, encoding?, errors?", "A value as text, as print shows it.",
                            "str(42)", newString},
            .methods =
                {
                    {"format", "*values, **named", "Fills in the {} fields.",
                     "'{}: {:.2f}'.format(name, mean)",
                     [](Call &call) {
                         return Value::string(braceFormat(call.text(0), {call.rest, call.keywords}));
                     }},
                    {"format_map", "mapping", "Fills in the {name} fields from a dict.", "",
                     [](Call &call) { return Value::string(braceFormat(call.text(0), {}, call[1])); }},
                    {"encode", "encoding?, errors?", "The text as bytes.", "",
                     [](Call &call) {
                         return makeBytes(
                             encode(call.text(0), textOr(call, 1, "utf-8"), textOr(call, 2, "strict")));
                     }},
                    special("__len__", "",
                            [](Call &call) { return Value::integer(characterCount(call[0])); }),
                },
        });
        addSearchMethods(string);
        addConversionMethods(string);
        return string;
    }();
    return type;
}

} // namespace stagelight::py
