#include "engine/library/NumberText.h"
#include "engine/library/python/Codecs.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Strings.h"
#include "engine/library/python/modules/Modules.h"

#include <algorithm>
#include <cmath>

/// Python's JSON has integers of any size, NaN and Infinity, and programs print its errors, so it is read
/// here.
namespace stagelight::py {
namespace {

constexpr std::string_view jsonEscapeLetters = "\"\\bfnrt/";
constexpr std::string_view jsonEscaped = "\"\\\b\f\n\r\t/";

class JsonParser {
public:
    JsonParser(std::string_view text, Value hook) : text(text), hook(std::move(hook)) {}

    Value document() {
        if (text.starts_with("\uFEFF")) {
            refuse("Unexpected UTF-8 BOM (decode using utf-8-sig)");
        }
        Value result = value();
        if (skipSpace(); at < text.size()) {
            refuse("Extra data");
        }
        return result;
    }

private:
    [[noreturn]] void refuse(std::string_view problem) const {
        const std::string_view before = text.substr(0, at);
        const std::size_t line = std::ranges::count(before, '\n') + 1;
        const std::size_t column = countCodePoints(before.substr(before.rfind('\n') + 1)) + 1;
        const std::string message =
            fmt::format("{}: line {} column {} (char {})", problem, line, column, countCodePoints(before));
        failWith("json.decoder.JSONDecodeError", {Value::string(message)}, message,
                 "Each text must be one whole JSON value, with double quotes. Filter out blank lines.",
                 {{"msg", Value::string(problem)},
                  {"doc", Value::string(text)},
                  {"pos", sizeValue(countCodePoints(before))},
                  {"lineno", sizeValue(line)},
                  {"colno", sizeValue(column)}});
    }
    void skipSpace() { at = std::min(text.find_first_not_of(" \t\n\r", at), text.size()); }
    bool take(std::string_view word) {
        const bool isThere = text.substr(at).starts_with(word);
        at += isThere ? word.size() : 0;
        return isThere;
    }
    bool takeToken(std::string_view token) { return skipSpace(), take(token); }
    bool hasMore(std::string_view closer) {
        if (takeToken(closer)) {
            return false;
        }
        if (!take(",")) {
            refuse("Expecting ',' delimiter");
        }
        return true;
    }

    Value value() {
        if (takeToken("\"")) {
            return string();
        }
        if (take("{")) {
            return keyOf(hook, object());
        }
        if (take("[")) {
            const NestingGuard guard;
            std::vector<Value> items;
            for (bool goesOn = !takeToken("]"); goesOn; goesOn = hasMore("]")) {
                items.push_back(value());
            }
            return makeList(std::move(items));
        }
        return take("null")    ? Value::none()
               : take("true")  ? Value::boolean(true)
               : take("false") ? Value::boolean(false)
                               : number();
    }

    Value object() {
        const NestingGuard guard;
        const Ref<Dict> dict = make<Dict>();
        for (bool goesOn = !takeToken("}"); goesOn; goesOn = hasMore("}")) {
            if (!takeToken("\"")) {
                refuse("Expecting property name enclosed in double quotes");
            }
            const Value key = string();
            if (!takeToken(":")) {
                refuse("Expecting ':' delimiter");
            }
            Value item = value();
            dict->table()[key] = std::move(item);
        }
        return dict;
    }

    /// Takes the mark and the digits after it, if both are there.
    bool takeDigits(std::string_view mark) {
        const std::size_t start = at;
        const std::size_t end =
            take(mark) ? std::min(text.find_first_not_of("0123456789", at), text.size()) : at;
        return (at = end > at ? end : start) > start;
    }

    Value number() {
        const std::size_t start = at;
        bool isFloat = take("NaN") || take("Infinity") || take("-Infinity");
        if (!isFloat) {
            if (!take("0") && !take("-0") && !takeDigits("") && !takeDigits("-")) {
                refuse("Expecting value");
            }
            isFloat = takeDigits(".");
            isFloat |= std::ranges::any_of(std::array{"e", "E", "e+", "E+", "e-", "E-"},
                                           [&](const char *mark) { return takeDigits(mark); });
        }
        const std::string_view digits = text.substr(start, at - start);
        return isFloat ? Value::real(*parseDouble(digits)) : parseInteger(digits, 10);
    }

    char32_t hexUnit() {
        const std::string_view digits = text.substr(at, 4);
        if (digits.size() < 4 ||
            digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
            --at;
            refuse("Invalid \\uXXXX escape");
        }
        at += digits.size();
        return static_cast<char32_t>(*parseInt64(digits, 16));
    }

    Value string() {
        std::string out;
        for (const std::size_t quote = at - 1;;) {
            const auto isPlain = [](char byte) {
                return byte != '"' && byte != '\\' && static_cast<std::uint8_t>(byte) >= ' ';
            };
            const std::size_t end = std::find_if_not(text.begin() + at, text.end(), isPlain) - text.begin();
            out += text.substr(at, end - at);
            if (at = end; take("\"")) {
                return Value::string(out);
            }
            if (at + (text.substr(at) == "\\" ? 1 : 0) == text.size()) {
                at = quote;
                refuse("Unterminated string starting at");
            }
            if (take("\\u")) {
                const char32_t unit = hexUnit();
                const char32_t low = unit >> 10 == 0x36 && take("\\u") ? hexUnit() : 0;
                appendCodePoint(out, checkedCodePoint(low >> 10 == 0x37
                                                          ? 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF))
                                                          : unit));
            } else if (const std::size_t escape =
                           text[at] == '\\' ? jsonEscapeLetters.find(text[at + 1]) : std::string_view::npos;
                       escape != std::string_view::npos) {
                out += jsonEscaped[escape];
                at += 2;
            } else {
                refuse(text[at] == '\\' ? "Invalid \\escape" : "Invalid control character at");
            }
        }
    }

    std::string_view text;
    Value hook;
    std::size_t at = 0;
};

class JsonPrinter {
public:
    /// The options start at argument `first`.
    JsonPrinter(const Call &call, std::size_t first)
        : fallback(call.valueOr(first + 4, Value::none())), sortsKeys(flagOr(call, first + 1, false)),
          isAsciiOnly(flagOr(call, first + 2, true)) {
        refuseArguments(call, {first + 5, first + 6, first + 7});
        if (call.given(first)) {
            indent = call[first].isString() ? std::string(call.text(first))
                                            : repeatText(" ", toIndex(call[first]));
            comma = ",";
        }
        if (call.given(first + 3)) {
            std::array<Value, 2> separators;
            python().unpack(call[first + 3], separators);
            comma = str(separators[0]);
            colon = str(separators[1]);
        }
    }

    Value textOf(const Value &value) {
        write(value, 0);
        return Value::string(out);
    }

private:
    static std::optional<std::string> scalarText(const Value &value) {
        if (value.isReal() && !std::isfinite(value.asReal())) {
            return std::isnan(value.asReal()) ? "NaN" : value.asReal() > 0 ? "Infinity" : "-Infinity";
        }
        if (value.isNone() || value.is(Kind::Bool)) {
            return value.isNone() ? "null" : value.asBool() ? "true" : "false";
        }
        return isNumeric(value) ? std::optional(repr(value)) : std::nullopt;
    }

    void writeString(std::string_view text) {
        out += '"';
        while (!text.empty()) {
            const std::size_t escape =
                text.front() == '/' ? std::string_view::npos : jsonEscaped.find(text.front());
            const std::uint32_t code = takeCodePoint(text);
            if (escape != std::string_view::npos) {
                out += {'\\', jsonEscapeLetters[escape]};
            } else if (code >= ' ' && (code < 0x7F || !isAsciiOnly)) {
                appendCodePoint(out, code);
            } else {
                out += code <= 0xFFFF ? fmt::format("\\u{:04x}", code)
                                      : fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (code >> 10),
                                                    0xDC00 + (code & 0x3FF));
            }
        }
        out += '"';
    }

    void writeKey(const Value &key) {
        const std::optional<std::string> text = key.isString() ? str(key) : scalarText(key);
        if (!text) {
            fail("TypeError",
                 fmt::format("keys must be str, int, float, bool or None, not {}", shownTypeName(key)),
                 "Turn the key into a string first.");
        }
        writeString(*text);
        out += colon;
    }

    void writeItems(const Value &container, int depth) {
        const bool isDict = container.is(Kind::Dict);
        std::vector<Value> items = isDict ? pairsOf(container.as<Dict>()) : collect(container);
        if (isDict && sortsKeys) {
            sortItems(items, {}, false);
        }
        const auto newLine = [&](int level) { out += indent ? "\n" + repeatText(*indent, level) : ""; };
        out += isDict ? '{' : '[';
        for (const Value &item : items) {
            out += &item == items.data() ? "" : comma;
            newLine(depth + 1);
            if (isDict) {
                writeKey(itemsOf(item)[0]);
            }
            write(isDict ? itemsOf(item)[1] : item, depth + 1);
        }
        if (!items.empty()) {
            newLine(depth);
        }
        out += isDict ? '}' : ']';
    }

    void write(const Value &value, int depth) {
        const NestingGuard guard;
        checkAllocation(static_cast<double>(out.size()));
        if (value.isString()) {
            writeString(value.asString());
        } else if (const std::optional<std::string> text = scalarText(value)) {
            out += *text;
        } else if (value.is(Kind::Dict) || value.is(Kind::Tuple) || isList(value)) {
            writeItems(value, depth);
        } else if (!fallback.isNone()) {
            write(callWith(fallback, value), depth);
        } else {
            fail("TypeError", fmt::format("Object of type {} is not JSON serializable", typeName(value)),
                 "Turn it into a list, dict or string first, or pass default=str.");
        }
    }

    Value fallback;
    bool sortsKeys;
    bool isAsciiOnly;
    std::optional<std::string> indent;
    std::string comma = ", ";
    std::string colon = ": ";
    std::string out;
};

Value parseJson(const Value &source, const Call &call) {
    refuseKeywords(call);
    if (!source.isString() && !bytesOf(source)) {
        fail("TypeError",
             fmt::format("the JSON object must be str, bytes or bytearray, not {}", typeName(source)),
             "json.loads reads text; json.load reads an open file.");
    }
    const Value text =
        source.isString() ? source : Value::string(decode(*bytesOf(source), "utf-8-sig", "strict"));
    return JsonParser(text.asString(), call.valueOr(1, {})).document();
}

} // namespace

void defineJson(StandardModule &module) {
    module.addTypes({&pythonExceptionType("json.decoder.JSONDecodeError")});
    Module &decoder = Module::define("json.decoder");
    decoder.add("JSONDecodeError", module.attribute(Value::string("JSONDecodeError")));
    module.add("decoder", Value(decoder));
    module.addFunctions({
        {"loads", "s, *, object_hook?, **options", "The value that a JSON text describes.",
         "json.loads(line)", [](Call &call) { return parseJson(call[0], call); }},
        withEffects({"load", "fp, *, object_hook?, **options", "The value in an open JSON file.", "",
                     [](Call &call) { return parseJson(invoke("read", {call[0]}), call); }}),
        {"dumps",
         "obj, *, indent?, sort_keys?, ensure_ascii?, separators?, default?, cls?, allow_nan?, skipkeys?",
         "A value as JSON text.", "", [](Call &call) { return JsonPrinter(call, 1).textOf(call[0]); }},
        withEffects({"dump",
                     "obj, fp, *, indent?, sort_keys?, ensure_ascii?, separators?, default?, cls?, "
                     "allow_nan?, skipkeys?",
                     "Writes a value to an open file as JSON.", "",
                     [](Call &call) {
                         invoke("write", {call[1], JsonPrinter(call, 2).textOf(call[0])});
                         return Value::none();
                     }}),
    });
}

} // namespace stagelight::py
