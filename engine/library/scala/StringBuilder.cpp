// The ways to make a string: a StringBuilder, and String's own constructor and static methods.

#include "engine/library/Encodings.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Strings.h"
#include "engine/value/Serialization.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

const Type &builderType();

class TextBuilder final : public Object {
public:
    explicit TextBuilder(std::string text) : text(std::move(text)) {}

    const Type *type() const override { return &builderType(); }
    std::optional<std::string> repr() const override { return text; }
    Ref<Iterator> iterate() override { return iterateUnits(Value::string(text)); }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value { return make<TextBuilder>(std::string(in.readText())); });
        out.writeText(text);
    }

    std::string text;
};

Value builtText(const Call &call) {
    return Value::string(call.self<TextBuilder>().text);
}

Value appendToBuilder(Call &call) {
    std::string &text = call.self<TextBuilder>().text;
    text += textOf(call[1]);
    checkAllocation(static_cast<double>(text.size()));
    return call[0];
}

Value replaceUnits(const Call &call, std::int64_t from, std::int64_t count, const std::string &replacement) {
    const Value patched =
        scalaCall(builtText(call), "patch", intOf(from), Value::string(replacement), intOf(count));
    call.self<TextBuilder>().text = patched.asString();
    return call[0];
}

/// For what a builder answers just as its string does.
Value askBuiltText(Call &call) {
    std::vector<Value> arguments{builtText(call)};
    arguments.insert(arguments.end(), call.rest.begin(), call.rest.end());
    return callMember(Value::string(call.native.spec.name), arguments);
}

const Type &builderType() {
    static const Type &type = []() -> const Type & {
        Type &made = libraryType(
            "StringBuilder",
            {
                method("append", "x", appendToBuilder),
                method("result", "", [](Call &call) { return builtText(call); }),
                method("clear", "", [](Call &call) { return replaceUnits(call, 0, INT32_MAX, {}); }),
                method("setLength", "len",
                       [](Call &call) { return replaceUnits(call, call.integer(1), INT32_MAX, {}); }),
                method("insert", "index, x",
                       [](Call &call) { return replaceUnits(call, call.integer(1), 0, textOf(call[2])); }),
                method("delete", "start, end",
                       [](Call &call) {
                           return replaceUnits(call, call.integer(1),
                                               intArgument(call, 2) - intArgument(call, 1), {});
                       }),
                method("deleteCharAt", "index",
                       [](Call &call) { return replaceUnits(call, call.integer(1), 1, {}); }),
                method("setCharAt", "index, ch",
                       [](Call &call) { return replaceUnits(call, call.integer(1), 1, textOf(call[2])); }),
                method("reverse", "",
                       [](Call &call) -> Value {
                           return make<TextBuilder>(textOf(scalaMember(builtText(call), "reverse")));
                       }),
            },
            "appendAll insertAll replace capacity", {&transformations(), &reductions()});
        for (const std::string_view name : {"length", "size", "isEmpty", "nonEmpty", "charAt", "apply",
                                            "substring", "indexOf", "take", "drop", "dropRight"}) {
            addMethods(made, {method(name, "*arguments", askBuiltText)});
        }
        addAliases(made.members, {{"+=", "append"},
                                  {"++=", "append"},
                                  {"addOne", "append"},
                                  {"addAll", "append"},
                                  {"update", "setCharAt"}});
        setConstructor(made, "initial?", [](Call &call) -> Value {
            return make<TextBuilder>(call.has(0) && call[0].isString() ? textOf(call[0]) : "");
        });
        return made;
    }();
    return type;
}

Value newString(Call &call) {
    const std::vector<Value> items = call.has(0) ? allItems(call[0]) : std::vector<Value>();
    if (items.empty() || items.front().is(Kind::Char)) {
        return stringOfUnits(items);
    }
    std::string bytes(items.size(), 0);
    std::ranges::transform(items, bytes.begin(),
                           [](const Value &byte) { return static_cast<char>(byte.asInteger()); });
    const std::string encoding = call.has(1) ? textOf(call[1]) : "UTF-8";
    if (!isKnownEncoding(encoding)) {
        fail("java.io.UnsupportedEncodingException", encoding);
    }
    return Value::string(decodeText(bytes, encoding, [](std::size_t, std::size_t) { return "\uFFFD"; }));
}

} // namespace

Value stringBuilderClass() {
    return Value(builderType());
}

Value stringCompanion() {
    static const Module &companion = libraryModule(
        "String", {
                      method("<new>", "original?, charset?", newString),
                      method("valueOf", "x",
                             [](Call &call) {
                                 return isScalaArray(call[0]) ? stringOfUnits(itemsOf(call[0]))
                                                              : Value::string(textOf(call[0]));
                             }),
                      method("format", "format, *args",
                             [](Call &call) {
                                 // A locale may come first.
                                 const bool hasLocale = !call[0].isString() && !call.rest.empty();
                                 return Value::string(javaFormat(textOf(hasLocale ? call.rest[0] : call[0]),
                                                                 call.rest.subspan(hasLocale ? 1 : 0)));
                             }),
                      method("join", "delimiter, *elements",
                             [](Call &call) {
                                 const bool isCollection = call.rest.size() == 1 && !call.rest[0].isString();
                                 return joined(isCollection ? call.rest[0]
                                                            : makeList({call.rest.begin(), call.rest.end()}),
                                               {}, call.text(0), {});
                             }),
                  });
    return Value(companion);
}

} // namespace stagelight::scalalib
