#include "engine/eval/Attributes.h"
#include "engine/library/python/Codecs.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Strings.h"
#include "engine/value/Serialization.h"
#include "engine/value/python/PythonHash.h"
#include "engine/value/python/PythonText.h"

namespace stagelight::py {
namespace {

class Bytes final : public Object {
public:
    explicit Bytes(std::string bytes) : bytes(std::move(bytes)) {}

    Value at(std::size_t position) const {
        return Value::integer(static_cast<std::uint8_t>(bytes[position]));
    }

    const Type *type() const override { return &bytesType(); }
    bool equals(const Value &other) const override { return bytesOf(other) == bytes; }
    std::optional<std::uint64_t> keyHash() const override { return hashBytes(bytes); }
    std::optional<std::string> repr() const override { return bytesRepr(bytes); }
    std::optional<std::int64_t> length() const override { return std::ssize(bytes); }
    Ref<Iterator> iterate() override {
        return makeIterator([self = Ref<Bytes>(*this), position = std::size_t{0}](Value &item) mutable {
            item = position < self->bytes.size() ? self->at(position++) : Value();
            return item.isBound();
        });
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) { return makeBytes(std::string(in.readText())); });
        out.writeText(bytes);
    }

    const std::string bytes;
};

char checkedByte(const Value &number) {
    if (toIndex(number) < 0 || toIndex(number) > 255) {
        fail("ValueError", "bytes must be in range(0, 256)");
    }
    return static_cast<char>(toIndex(number));
}

/// Bytes borrow the methods of `str`. Those that Unicode gives a case or counts as space, and ASCII does not,
/// stand in as private characters meanwhile.
constexpr char32_t privateUse = 0xE000;

Value bytesAsText(const Value &value) {
    if (value.isString()) {
        fail("TypeError", "a bytes-like object is required, not 'str'",
             "Decode the bytes first, or write the text as b'...'.");
    }
    if (isSequence(value) || value.tryAs<Iterator>()) {
        std::vector<Value> items;
        const NestingGuard guard;
        forEach(value, [&](const Value &item) { items.push_back(bytesAsText(item)); });
        return Tuple::of(items);
    }
    const std::optional<std::string_view> bytes = bytesOf(value);
    std::string text;
    for (const std::uint8_t byte : bytes.value_or("")) {
        appendCodePoint(text, byte >= 0x80 || (byte >= 0x1C && byte < ' ') ? privateUse + byte : byte);
    }
    return bytes ? Value::string(text) : value;
}

Value textAsBytes(const Value &value) {
    if (isSequence(value)) {
        std::vector<Value> items;
        forEach(value, [&](const Value &item) { items.push_back(textAsBytes(item)); });
        return value.is(Kind::Tuple) ? Tuple::of(items) : makeList(std::move(items));
    }
    std::string bytes;
    for (std::string_view rest = value.isString() ? value.asString() : ""; !rest.empty();) {
        bytes += static_cast<char>(takeCodePoint(rest) % privateUse);
    }
    return value.isString() ? makeBytes(std::move(bytes)) : value;
}

Value borrowedMethod(Call &call) {
    std::vector<Value> positional{bytesAsText(call[0])};
    for (const Value &argument : call.rest) {
        positional.push_back(bytesAsText(argument));
    }
    std::vector<Keyword> keywords;
    for (const Keyword &keyword : call.keywords) {
        keywords.push_back({keyword.name, bytesAsText(keyword.value)});
    }
    return textAsBytes(callMethod(python(), Value::string(call.native.spec.name), {positional, keywords}));
}

Value newBytes(Call &call) {
    if (call.has(0) && call[0].isString()) {
        if (!call.has(1)) {
            fail("TypeError", "string argument without an encoding", "For example: bytes(text, 'utf-8')");
        }
        return makeBytes(encode(call.text(0), call.text(1), textOr(call, 2, "strict")));
    }
    if (call.has(1)) {
        fail("TypeError", "encoding without a string argument");
    }
    if (!call.has(0) || call[0].isInteger()) {
        if (indexOr(call, 0, 0) < 0) {
            fail("ValueError", "negative count");
        }
        return makeBytes(repeatText({"\0", 1}, indexOr(call, 0, 0)));
    }
    std::string bytes;
    forEach(call[0], [&](const Value &item) {
        checkAllocation(static_cast<double>((bytes += checkedByte(item)).size()));
    });
    return makeBytes(std::move(bytes));
}

Value bytesItem(Call &call) {
    const Bytes &self = call.self<Bytes>();
    const std::optional<RangeBounds> slice = slicePositions(call[1], std::ssize(self.bytes));
    if (!slice) {
        return self.at(positionIn(call[1], self.bytes.size(), ""));
    }
    std::string picked;
    for (std::int64_t taken = 0; taken < slice->size; ++taken) {
        picked += self.bytes[slice->start + taken * slice->step];
    }
    return makeBytes(std::move(picked));
}

Value bytesContain(Call &call) {
    const Value wanted =
        bytesAsText(call[1].isInteger() ? makeBytes(std::string(1, checkedByte(call[1]))) : call[1]);
    return Value::boolean(contains(bytesAsText(call[0]), wanted));
}

Value repeatBytes(Call &call) {
    return makeBytes(repeatText(call.self<Bytes>().bytes, toIndex(call[1])));
}

std::optional<std::partial_ordering> orderOfBytes(const Value &left, const Value &right) {
    return bytesOf(right) ? std::optional<std::partial_ordering>(*bytesOf(left) <=> *bytesOf(right))
                          : std::nullopt;
}

} // namespace

Value makeBytes(std::string bytes) {
    return make<Bytes>(std::move(bytes));
}

const Type &bytesType() {
    static const Type &type = []() -> const Type & {
        Type &bytes = builtinType({
            .name = "bytes",
            .constructor = {"bytes", "source?, encoding?, errors?", "A sequence of raw bytes.", "", newBytes},
            .methods =
                {
                    {"decode", "encoding?, errors?", "The bytes as text.", "line.decode('latin-1')",
                     [](Call &call) {
                         return Value::string(decode(call.self<Bytes>().bytes, textOr(call, 1, "utf-8"),
                                                     textOr(call, 2, "strict")));
                     }},
                    {"hex", "sep?, bytes_per_sep?", "Two hexadecimal digits for each byte.", "",
                     [](Call &call) {
                         refuseArguments(call, {2});
                         std::string digits;
                         for (const std::uint8_t byte : call.self<Bytes>().bytes) {
                             digits +=
                                 fmt::format("{}{:02x}", digits.empty() ? "" : textOr(call, 1, ""), byte);
                         }
                         return Value::string(digits);
                     }},
                    special("__getitem__", "index", bytesItem),
                    special("__contains__", "item", bytesContain),
                    special("__hash__", "",
                            [](Call &call) { return Value::integer(hashBytes(call.self<Bytes>().bytes)); }),
                    special("__add__", "other",
                            [](Call &call) {
                                if (!bytesOf(call[1])) {
                                    fail("TypeError",
                                         fmt::format("can't concat {} to bytes", shownTypeName(call[1])),
                                         "Decode the bytes first.");
                                }
                                checkAllocation(static_cast<double>(lengthOf(call[0]) + lengthOf(call[1])));
                                return makeBytes(call.self<Bytes>().bytes + call[1].as<Bytes>().bytes);
                            }),
                    special("__mul__", "count", repeatBytes),
                    special("__rmul__", "count", repeatBytes),
                    special("__mod__", "values",
                            [](Call &) -> Value { unsupported("formatting bytes with %"); }),
                },
            .lacking = "fromhex maketrans translate",
        });
        for (const std::string_view name :
             wordsOf("capitalize center count endswith expandtabs find index isalnum isalpha isascii isdigit "
                     "islower isspace istitle isupper join "
                     "ljust lower lstrip partition removeprefix removesuffix replace rfind rindex rjust "
                     "rpartition rsplit rstrip split splitlines "
                     "startswith strip swapcase title upper zfill")) {
            const std::string_view description =
                strType().find(Value::string(name))->as<Native>().spec.description;
            addMethods(bytes, {{name, "*arguments, **keywords", description, "", borrowedMethod}});
        }
        return withOrder<orderOfBytes>(bytes);
    }();
    return type;
}

} // namespace stagelight::py

namespace stagelight {

std::optional<std::string_view> bytesOf(const Value &value) {
    const auto *found = py::exactly<py::Bytes>(value, py::bytesType());
    return found ? std::optional<std::string_view>(found->bytes) : std::nullopt;
}

} // namespace stagelight
