// scala.util.matching.Regex and java.util.regex.Pattern. Each is only its text: a thread compiles and keeps
// the expressions that it uses.

#include "engine/library/scala/Collections.h"
#include "engine/library/scala/JavaRegex.h"
#include "engine/library/scala/Strings.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

const Type &regexType();
const Type &patternType();
const Type &matchType();

/// Scala's Match, which stays at one match, and Java's Matcher, which moves on.
class MatchObject final : public Object {
public:
    MatchObject(JavaMatcher matcher, Value names) : matcher(std::move(matcher)), names(std::move(names)) {}

    const Type *type() const override { return &matchType(); }
    std::optional<std::string> repr() const override { return textOf(matcher.group(0)); }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }

    JavaMatcher matcher;
    const Value names; ///< Of the groups, as given to `r`.
};

Value makeRegex(const Value &pattern, std::span<const Value> names, bool isAnchored) {
    const JavaMatcher check(textOf(pattern), Value::string({}));
    return makeInstance(
        regexType(),
        {{"regex", pattern}, {"<names>", Tuple::of(names)}, {"<anchored>", Value::boolean(isAnchored)}});
}

JavaMatcher matcherFor(const Call &call) {
    return {fieldOf(call[0], "regex").asString(),
            call[1].isString() ? call[1] : Value::string(textOf(call[1]))};
}

Value matchAt(const Call &call, const JavaMatcher &matcher) {
    return make<MatchObject>(matcher, fieldOf(call[0], "<names>"));
}

/// findFirstIn, findPrefixMatchOf and the rest, told apart by name.
Value findOnce(Call &call) {
    const std::string_view name = call.native.spec.name;
    JavaMatcher matcher = matcherFor(call);
    if (!matcher.find(name.starts_with("findPrefix") ? Regex::Anchor::Start : Regex::Anchor::None)) {
        return scalaNone();
    }
    return makeSome(name.find("Match") == std::string_view::npos ? matcher.group(0) : matchAt(call, matcher));
}

Value findEach(Call &call) {
    const Value names = call.native.spec.name == "findAllIn" ? Value() : fieldOf(call[0], "<names>");
    return makeScalaIterator(makeIterator([matcher = matcherFor(call), names](Value &item) mutable {
        const bool found = matcher.find();
        item = !found            ? Value()
               : names.isBound() ? Value(make<MatchObject>(matcher, names))
                                 : matcher.group(0);
        return found;
    }));
}

/// `replacement` is a string, or a function of each match.
Value replaced(JavaMatcher matcher, const Value &replacement, bool isOnce, const Value &names = {}) {
    const std::string_view text = matcher.subject.asString();
    std::string result;
    std::size_t start = 0;
    bool hasMatched = false;
    while (!(isOnce && hasMatched) && matcher.find()) {
        hasMatched = true;
        result += text.substr(start, matcher.groups().front().start - start);
        const Value piece =
            replacement.isString() ? replacement : callWith(replacement, make<MatchObject>(matcher, names));
        matcher.appendReplacement(result,
                                  piece.isString() ? piece.asString() : std::string_view(textOf(piece)));
        start = matcher.groups().front().end;
        checkAllocation(static_cast<double>(result.size()));
    }
    return hasMatched ? Value::string(result.append(text.substr(start))) : matcher.subject;
}

Value subgroupsOf(const JavaMatcher &matcher) {
    std::vector<Value> groups;
    while (groups.size() < matcher.groupCount()) {
        groups.push_back(matcher.group(groups.size() + 1));
    }
    return makeScalaList(std::move(groups));
}

bool matchesSubject(const Call &call, JavaMatcher &matcher) {
    return matcher.find(fieldOf(call[0], "<anchored>").asBool() ? Regex::Anchor::Whole : Regex::Anchor::None);
}

Value splitArgument(Call &call) {
    call.text(1);
    return makeScalaArray(
        splitString(call[1], fieldOf(call[0], "regex").asString(), call.has(2) ? call.integer(2) : 0));
}

const Type &regexType() {
    static const Type &type = libraryType(
        "Regex",
        {
            method("findFirstIn", "source", findOnce),
            method("findFirstMatchIn", "source", findOnce),
            method("findPrefixOf", "source", findOnce),
            method("findPrefixMatchOf", "source", findOnce),
            method("findAllIn", "source", findEach),
            method("findAllMatchIn", "source", findEach),
            method("replaceAllIn", "target, replacement",
                   [](Call &call) {
                       return replaced(matcherFor(call), call[2], false, fieldOf(call[0], "<names>"));
                   }),
            method("replaceFirstIn", "target, replacement",
                   [](Call &call) { return replaced(matcherFor(call), call[2], true); }),
            method("split", "toSplit", splitArgument),
            method("matches", "source",
                   [](Call &call) {
                       JavaMatcher matcher = matcherFor(call);
                       return Value::boolean(matchesSubject(call, matcher));
                   }),
            method("unapplySeq", "s",
                   [](Call &call) {
                       if (const auto *match = exactly<MatchObject>(call[1])) {
                           return makeSome(subgroupsOf(match->matcher));
                       }
                       JavaMatcher matcher = matcherFor(call);
                       return (call[1].isString() || call[1].is(Kind::Char)) && matchesSubject(call, matcher)
                                  ? makeSome(subgroupsOf(matcher))
                                  : scalaNone();
                   }),
            method("unanchored", "",
                   [](Call &call) {
                       return makeRegex(fieldOf(call[0], "regex"), itemsOf(fieldOf(call[0], "<names>")),
                                        false);
                   }),
            method("pattern", "",
                   [](Call &call) {
                       return makeInstance(patternType(), {{"regex", fieldOf(call[0], "regex")}});
                   }),
            method("toString", "", [](Call &call) { return fieldOf(call[0], "regex"); }),
        },
        "anchored replaceSomeIn");
    return type;
}

const Type &patternType() {
    static const Type &type = libraryType(
        "Pattern",
        {
            method("matcher", "input",
                   [](Call &call) -> Value { return make<MatchObject>(matcherFor(call), Value()); }),
            method("split", "input, limit?", splitArgument),
            method("pattern", "", [](Call &call) { return fieldOf(call[0], "regex"); }),
            method("toString", "", [](Call &call) { return fieldOf(call[0], "regex"); }),
        },
        "flags asPredicate splitAsStream");
    return type;
}

JavaMatcher &matcherOf(const Call &call) {
    return call.self<MatchObject>().matcher;
}

std::size_t groupNumber(const Call &call) {
    if (!call.has(1) || !call[1].isString()) {
        return call.has(1) ? static_cast<std::size_t>(call.integer(1)) : 0;
    }
    const Value &given = call.self<MatchObject>().names;
    const std::span<const Value> names = given.isBound() ? itemsOf(given) : std::span<const Value>();
    const auto found = std::ranges::find_if(names, [&](const Value &name) { return equals(name, call[1]); });
    return found == names.end() ? matcherOf(call).groupNamed(call[1].asString())
                                : static_cast<std::size_t>(found - names.begin()) + 1;
}

Value groupEdge(Call &call) {
    const JavaMatcher &matcher = matcherOf(call);
    if (matcher.group(groupNumber(call)).isNone()) {
        return intOf(-1);
    }
    const Regex::Group group = matcher.groups()[groupNumber(call)];
    return intOf(unitsBefore(matcher.subject, call.native.spec.name == "start" ? group.start : group.end));
}

const Type &matchType() {
    static const Type &type = libraryType(
        "Match",
        {
            method("group", "id?", [](Call &call) { return matcherOf(call).group(groupNumber(call)); }),
            method("matched", "", [](Call &call) { return matcherOf(call).group(0); }),
            method("subgroups", "", [](Call &call) { return subgroupsOf(matcherOf(call)); }),
            method("groupCount", "",
                   [](Call &call) { return intOf(static_cast<std::int64_t>(matcherOf(call).groupCount())); }),
            method("start", "i?", groupEdge),
            method("end", "i?", groupEdge),
            method("find", "", [](Call &call) { return Value::boolean(matcherOf(call).find()); }),
            method("matches", "",
                   [](Call &call) { return Value::boolean(matcherOf(call).find(Regex::Anchor::Whole)); }),
            method("lookingAt", "",
                   [](Call &call) { return Value::boolean(matcherOf(call).find(Regex::Anchor::Start)); }),
            method("replaceAll", "replacement",
                   [](Call &call) { return replaced(matcherOf(call), call[1], false); }),
        },
        "before after source groupNames reset region replaceFirst appendReplacement appendTail");
    return type;
}

Value quotePattern(Call &call) {
    return Value::string(
        "\\Q" + textOf(scalaCall(call[0], "replace", Value::string("\\E"), Value::string(R"(\E\\E\Q)"))) +
        "\\E");
}

Value compilePattern(Call &call) {
    // Java's flags, by their bits from the second on.
    constexpr std::string_view letters = "ixm s";
    std::string pattern;
    for (std::size_t bit = 0; call.has(1) && bit < letters.size(); ++bit) {
        pattern += (call.integer(1) >> (bit + 1) & 1) != 0 ? std::string("(?") + letters[bit] + ')' : "";
    }
    return scalaMember(makeRegex(Value::string(pattern.append(call.text(0))), {}, true), "pattern");
}

} // namespace

void addRegexMethods(Type &string) {
    addMethods(string,
               {
                   method("r", "*groupNames", [](Call &call) { return makeRegex(call[0], call.rest, true); }),
                   method("matches", "regex",
                          [](Call &call) {
                              return Value::boolean(
                                  JavaMatcher(call.text(1), call[0]).find(Regex::Anchor::Whole));
                          }),
                   method("replaceAll", "regex, replacement",
                          [](Call &call) { return replaced({call.text(1), call[0]}, call[2], false); }),
                   method("replaceFirst", "regex, replacement",
                          [](Call &call) { return replaced({call.text(1), call[0]}, call[2], true); }),
               });
}

Value regexCompanion() {
    static const Module &companion = libraryModule(
        "Regex",
        {
            method("<new>", "regex, *groupNames",
                   [](Call &call) { return makeRegex(Value::string(call.text(0)), call.rest, true); }),
            method("quote", "text", quotePattern),
            method("quoteReplacement", "text",
                   [](Call &call) {
                       return scalaCall(call[0], "replaceAll", Value::string(R"([\\$])"),
                                        Value::string(R"(\\$0)"));
                   }),
        });
    return Value(companion);
}

Value patternCompanion() {
    static const Module &companion = []() -> const Module & {
        Module &made = libraryModule(
            "Pattern", {
                           method("compile", "regex, flags?", compilePattern),
                           method("quote", "s", quotePattern),
                           method("matches", "regex, input",
                                  [](Call &call) { return scalaCall(call[1], "matches", call[0]); }),
                       });
        made.add("CASE_INSENSITIVE", intOf(2));
        made.add("COMMENTS", intOf(4));
        made.add("MULTILINE", intOf(8));
        made.add("DOTALL", intOf(32));
        return made;
    }();
    return Value(companion);
}

} // namespace stagelight::scalalib
