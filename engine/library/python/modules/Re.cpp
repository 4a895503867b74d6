#include "engine/library/Unicode.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Strings.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/library/python/modules/PatternSyntax.h"
#include "engine/value/Serialization.h"

#include <algorithm>

namespace stagelight::py {
namespace {

const Type &patternType();
const Type &matchType();

constexpr auto flagNames = std::to_array<std::tuple<std::string_view, std::string_view, RegexFlag>>({
    {"IGNORECASE", "I", IgnoreCase},
    {"MULTILINE", "M", Multiline},
    {"DOTALL", "S", DotAll},
    {"VERBOSE", "X", Verbose},
    {"ASCII", "A", AsciiClasses},
    {"UNICODE", "U", UnicodeClasses},
});

class Pattern final : public Object {
public:
    Pattern(Value source, std::int64_t flags)
        : source(std::move(source)), flags(flags & ~UnicodeClasses),
          regex(compilePattern(this->source.asString(), flags)) {}

    const Type *type() const override { return &patternType(); }
    bool equals(const Value &other) const override {
        const Pattern *pattern = exactly<Pattern>(other, patternType());
        return pattern && pattern->flags == flags && stagelight::equals(pattern->source, source);
    }
    std::optional<std::uint64_t> keyHash() const override { return stagelight::keyHash(source); }
    std::optional<std::string> repr() const override {
        std::string names;
        for (const auto &[name, letter, flag] : flagNames) {
            names += (flags & flag) == 0 ? "" : fmt::format("{}re.{}", names.empty() ? ", " : "|", name);
        }
        return "re.compile(" + py::repr(source) + names + ")";
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const auto flags = in.readPlain<std::int64_t>();
            return make<Pattern>(in.read(), flags);
        });
        out.writePlain(flags);
        out.write(source);
    }

    const Value source;
    const std::int64_t flags;
    const std::shared_ptr<const Regex> regex;
};

/// Goes through the matches in one string. A copy that stays at one of them is a Match object.
struct Scanner {
    bool next(Regex::Anchor anchor = Regex::Anchor::None) {
        if (start > end ||
            !regex->find({text().substr(0, end), isAscii(subject), start, anchor, wasEmpty}, groups)) {
            return false;
        }
        start = groups.front().end;
        wasEmpty = groups.front().start == start;
        return true;
    }
    std::string_view text() const { return subject.asString(); }
    Value group(std::size_t number, const Value &otherwise) const {
        return groups[number].matched() ? substring(subject, groups[number].in(text())) : otherwise;
    }
    Value allGroups(const Value &otherwise) const {
        const Ref<Tuple> all = Tuple::create(groups.size() - 1);
        for (std::size_t number = 1; number < groups.size(); ++number) {
            all->items()[number - 1] = group(number, otherwise);
        }
        return all;
    }
    void expand(const std::vector<ReplacementPart> &parts, std::string &out) const {
        for (const ReplacementPart &part : parts) {
            out += part.text;
            if (part.group < groups.size() && groups[part.group].matched()) {
                out += groups[part.group].in(text());
            }
        }
    }

    std::shared_ptr<const Regex> regex;
    Value subject;
    std::size_t start = 0;
    std::size_t end = 0;
    bool wasEmpty = false;
    std::vector<Regex::Group> groups;
};

class Match final : public Object {
public:
    explicit Match(Scanner found) : found(std::move(found)) {}

    std::size_t numberOf(const Value &group) const {
        const std::size_t number = group.isString()    ? groupNumber(*found.regex, group.asString())
                                   : group.isInteger() ? group.asInteger()
                                                       : SIZE_MAX;
        if (number >= found.groups.size()) {
            fail("IndexError", "no such group", "Groups are the parts in parentheses, counted from 1.");
        }
        return number;
    }
    Value group(const Value &which) const { return found.group(numberOf(which), Value::none()); }
    Value span(const Value &which) const {
        const Regex::Group place = found.groups[numberOf(which)];
        const auto index = [&](std::size_t offset) {
            return Value::integer(place.matched() ? characterIndex(found.subject, offset) : -1);
        };
        return makeTuple(index(place.start), index(place.end));
    }

    const Type *type() const override { return &matchType(); }
    std::optional<std::string> repr() const override {
        const std::string shown = py::repr(group(Value::integer(0)));
        return fmt::format("<re.Match object; span={}, match={}>", py::repr(span(Value::integer(0))),
                           shown.substr(0, offsetOfCodePoint(shown, 50)));
    }

    const Scanner found;
};

Value patternSource(const Call &call) {
    if (bytesOf(call[0])) {
        unsupported("a regular expression over bytes", "Decode the bytes, and use a string as the pattern.");
    }
    if (!call[0].isString()) {
        fail("TypeError", "first argument must be string or compiled pattern");
    }
    return call[0];
}

/// The module's functions and a pattern's methods both have the pattern first.
Scanner scannerFor(const Call &call, std::size_t subject, std::size_t flags) {
    const Pattern *pattern = exactly<Pattern>(call[0], patternType());
    if (pattern && !call.native.owner && indexOr(call, flags, 0) != 0) {
        fail("ValueError", "cannot process flags argument with a compiled pattern");
    }
    const Value source = pattern ? Value() : patternSource(call);
    if (!call[subject].isString()) {
        fail("TypeError",
             bytesOf(call[subject]) ? "cannot use a string pattern on a bytes-like object"
                                    : fmt::format("expected string or bytes-like object, got '{}'",
                                                  shownTypeName(call[subject])),
             isSequence(call[subject]) ? "This is a whole sequence, not one string. Take an item from it."
                                       : hintFor(call[subject]));
    }
    return {.regex = pattern ? pattern->regex : compilePattern(source.asString(), indexOr(call, flags, 0)),
            .subject = call[subject],
            .end = call.text(subject).size()};
}

/// For searches, where a method has `pos` and `endpos` in place of the flags.
Scanner searcherFor(const Call &call) {
    Scanner scanner = scannerFor(call, 1, 2);
    if (call.native.owner && (call.has(2) || call.has(3))) {
        scanner.start = byteOffset(call[1], std::max<std::int64_t>(indexOr(call, 2, 0), 0));
        scanner.end = byteOffset(call[1], std::max<std::int64_t>(indexOr(call, 3, INT64_MAX), 0));
    }
    return scanner;
}

template <Regex::Anchor Anchor>
Value firstMatch(Call &call) {
    Scanner scanner = searcherFor(call);
    return scanner.next(Anchor) ? Value(make<Match>(std::move(scanner))) : Value::none();
}

Value findAll(Call &call) {
    std::vector<Value> found;
    const Value empty = Value::string("");
    for (Scanner scanner = searcherFor(call); scanner.next();) {
        found.push_back(scanner.groups.size() > 2 ? scanner.allGroups(empty)
                                                  : scanner.group(scanner.groups.size() - 1, empty));
    }
    return makeList(std::move(found));
}

Value findEach(Call &call) {
    return makeIterator([scanner = searcherFor(call)](Value &item) mutable {
        return scanner.next() && (item = make<Match>(scanner)).isBound();
    });
}

Value splitByPattern(Call &call) {
    Scanner scanner = scannerFor(call, 1, 3);
    std::vector<Value> pieces;
    pieces.reserve(std::min<std::size_t>(scanner.end / 4 + 2, 64));
    std::size_t done = 0;
    for (std::int64_t most = indexOr(call, 2, 0), cuts = 0; (most == 0 || cuts < most) && scanner.next();
         ++cuts) {
        pieces.push_back(substring(
            call[1],
            Regex::Group{std::exchange(done, scanner.start), scanner.groups.front().start}.in(call.text(1))));
        for (std::size_t number = 1; number < scanner.groups.size(); ++number) {
            pieces.push_back(scanner.group(number, Value::none()));
        }
    }
    pieces.push_back(substring(call[1], call.text(1).substr(done)));
    return makeList(std::move(pieces));
}

template <bool GivesCount>
Value substitute(Call &call) {
    Scanner scanner = scannerFor(call, 2, 4);
    const bool isComputed = isCallable(call[1]);
    const bool isLiteral = !isComputed && call.text(1).find('\\') == std::string_view::npos;
    const std::vector<ReplacementPart> parts = isComputed || isLiteral
                                                   ? std::vector<ReplacementPart>()
                                                   : parseReplacement(call.text(1), *scanner.regex);
    std::string out;
    std::size_t done = 0;
    std::int64_t count = 0;
    for (const std::int64_t most = indexOr(call, 3, 0); (most == 0 || count < most) && scanner.next();
         ++count) {
        checkAllocation(static_cast<double>(out.size()));
        out.reserve(scanner.end);
        out +=
            Regex::Group{std::exchange(done, scanner.start), scanner.groups.front().start}.in(call.text(2));
        const Value given = isComputed  ? callWith(call[1], make<Match>(scanner))
                            : isLiteral ? call[1]
                                        : Value::none();
        if (!given.isString() && !given.isNone()) {
            fail(
                "TypeError",
                fmt::format("sequence item {}: expected str instance, {} found", count, shownTypeName(given)),
                "The function must return text.");
        }
        given.isString() ? void(out += given.asString()) : scanner.expand(parts, out);
    }
    const Value result = count == 0 ? call[2] : Value::string(out.append(call.text(2).substr(done)));
    return GivesCount ? makeTuple(result, Value::integer(count)) : result;
}

/// The module's functions, or the methods of a compiled pattern.
std::array<NativeSpec, 8> patternOperations(bool asMethods) {
    using enum Regex::Anchor;
    const std::string_view searching = asMethods ? "string, pos?, endpos?" : "pattern, string, flags?";
    const std::string_view replacing =
        asMethods ? "repl, string, count?" : "pattern, repl, string, count?, flags?";
    return {{
        {"search", searching, "The first match anywhere in the text, or None.", "", firstMatch<None>},
        {"match", searching, "A match at the start of the text, or None.", "", firstMatch<Start>},
        {"fullmatch", searching, "A match of the whole text, or None.", "", firstMatch<Whole>},
        {"findall", searching, "A list of the text of every match, or of its groups.",
         R"(re.findall(r'\w+', line))", findAll},
        {"finditer", searching, "Every match, one by one.", "", findEach},
        {"split", asMethods ? "string, maxsplit?" : "pattern, string, maxsplit?, flags?",
         "The pieces between matches.", R"(re.split(r'\W+', line))", splitByPattern},
        {"sub", replacing, "The text with every match replaced.", "re.sub('[^a-z]', '', word)",
         substitute<false>},
        {"subn", replacing, "Like sub, with the number of replacements.", "", substitute<true>},
    }};
}

/// A dict with what `valueOf(number)` gives for each named group.
Value byGroupName(const Regex &regex, const std::function<Value(std::size_t)> &valueOf) {
    const Ref<Dict> named = make<Dict>();
    for (const auto &[name, number] : regex.groupNames()) {
        named->table()[Value::string(name)] = valueOf(number);
    }
    return named;
}

const Type &patternType() {
    static const Type &type = []() -> const Type & {
        Type &pattern = builtinType({
            .name = "re.Pattern",
            .methods =
                {property("pattern", "The text it was compiled from.",
                          [](Call &call) { return call.self<Pattern>().source; }),
                 property("groups", "How many groups it has.",
                          [](Call &call) { return sizeValue(call.self<Pattern>().regex->groupCount()); }),
                 property("groupindex", "The numbers of its named groups.",
                          [](Call &call) { return byGroupName(*call.self<Pattern>().regex, sizeValue); })},
            .lacking = "flags scanner",
        });
        addMethods(pattern, patternOperations(true));
        return pattern;
    }();
    return type;
}

Value matchedGroups(Call &call) {
    const Match &match = call.self<Match>();
    if (call.rest.size() < 2) {
        return match.group(call.rest.empty() ? Value::integer(0) : call.rest.front());
    }
    const Ref<Tuple> picked = Tuple::create(call.rest.size());
    std::ranges::transform(call.rest, picked->items().begin(),
                           [&](const Value &which) { return match.group(which); });
    return picked;
}

Value matchSpan(Call &call) {
    return call.self<Match>().span(call.valueOr(1, Value::integer(0)));
}

const Type &matchType() {
    static const Type &type = builtinType({
        .name = "re.Match",
        .methods =
            {
                {"group", "*groups", "The text of the whole match, or of some groups.", "match.group(1)",
                 matchedGroups},
                {"groups", "default?", "The text of every group.", "",
                 [](Call &call) {
                     return call.self<Match>().found.allGroups(call.valueOr(1, Value::none()));
                 }},
                {"groupdict", "default?", "The text of every named group.", "",
                 [](Call &call) {
                     const Scanner &found = call.self<Match>().found;
                     return byGroupName(*found.regex, [&](std::size_t number) {
                         return found.group(number, call.valueOr(1, Value::none()));
                     });
                 }},
                {"span", "group?", "Where the match starts and ends.", "", matchSpan},
                {"start", "group?", "Where the match starts.", "",
                 [](Call &call) { return Value(itemsOf(matchSpan(call))[0]); }},
                {"end", "group?", "Where the match ends.", "",
                 [](Call &call) { return Value(itemsOf(matchSpan(call))[1]); }},
                {"expand", "template", "A replacement text with this match's groups filled in.", "",
                 [](Call &call) {
                     const Scanner &found = call.self<Match>().found;
                     std::string out;
                     found.expand(parseReplacement(call.text(1), *found.regex), out);
                     return Value::string(out);
                 }},
                property("string", "The text that was searched.",
                         [](Call &call) { return call.self<Match>().found.subject; }),
                special("__getitem__", "group", [](Call &call) { return call.self<Match>().group(call[1]); }),
            },
        .lacking = "endpos lastgroup lastindex pos re regs",
    });
    return type;
}

} // namespace

void defineRe(StandardModule &module) {
    for (const NativeSpec &operation : patternOperations(false)) {
        module.addFunctions({operation});
    }
    module.addFunctions({
        {"compile", "pattern, flags?", "A pattern to use many times.", "",
         [](Call &call) {
             return exactly<Pattern>(call[0], patternType()) && !call.has(1)
                        ? call[0]
                        : Value(make<Pattern>(patternSource(call), indexOr(call, 1, 0)));
         }},
        {"escape", "pattern", "A pattern that matches exactly this text.", "",
         [](Call &call) {
             constexpr std::string_view meaningful = "()[]{}?*+-|^$\\.&~# \t\n\r\v\f";
             std::string out;
             for (const char character : call.text(0)) {
                 out.append(meaningful.find(character) == std::string_view::npos ? "" : "\\") += character;
             }
             return Value::string(out);
         }},
    });
    for (const auto &[name, letter, flag] : flagNames) {
        module.add(name, Value::integer(flag));
        module.add(letter, Value::integer(flag));
    }
    module.addTypes({&patternType(), &matchType(), &pythonExceptionType("re.error")});
}

} // namespace stagelight::py
