#include "engine/library/Unicode.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Strings.h"

#include <algorithm>

/// The methods of `str` that find, split, strip, replace and join.
namespace stagelight::py {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// Takes a character that passes the test off one end, and says whether there was one.
template <bool FromEnd>
bool dropIf(std::string_view &text, const auto &test) {
    if (text.empty()) {
        return false;
    }
    std::string_view rest = text;
    char32_t character = static_cast<std::uint8_t>(FromEnd ? rest.back() : rest.front());
    if (character < 0x80) {
        rest = rest.substr(FromEnd ? 0 : 1, rest.size() - 1);
    } else {
        character = FromEnd ? takeLastCodePoint(rest) : takeCodePoint(rest);
    }
    const bool passes = test(character);
    text = passes ? rest : text;
    return passes;
}

template <bool AtStart, bool AtEnd>
std::string_view trimmed(std::string_view text, const auto &test) {
    while ((AtStart && dropIf<false>(text, test)) || (AtEnd && dropIf<true>(text, test))) {
    }
    return text;
}

template <bool AtStart, bool AtEnd>
Value stripMethod(Call &call) {
    if (!call.given(1)) {
        return substring(call[0], trimmed<AtStart, AtEnd>(call.text(0), isSpace));
    }
    const std::string_view characters = call.text(1);
    return substring(call[0], trimmed<AtStart, AtEnd>(call.text(0), [&](char32_t character) {
                         return (character < 0x80 ? characters.find(static_cast<char>(character))
                                                  : characters.find(characterText(character))) != nowhere;
                     }));
}

std::string_view separatorArgument(const Call &call) {
    if (call.text(1).empty()) {
        fail("ValueError", "empty separator", "For single characters use list(text).");
    }
    return call.text(1);
}

/// The pieces in the order they are cut off.
template <bool FromEnd>
std::vector<Value> splitPieces(const Call &call) {
    std::string_view rest = call.text(0);
    std::int64_t cuts = indexOr(call, 2, -1);
    std::vector<Value> pieces;
    if (!call.given(1)) {
        while (!(rest = trimmed<!FromEnd, FromEnd>(rest, isSpace)).empty()) {
            const std::size_t left =
                cuts-- == 0 ? 0 : trimmed<!FromEnd, FromEnd>(rest, std::not_fn(isSpace)).size();
            pieces.push_back(substring(call[0], rest.substr(FromEnd ? left : 0, rest.size() - left)));
            rest = rest.substr(FromEnd ? 0 : rest.size() - left, left);
        }
        return pieces;
    }
    const std::string_view separator = separatorArgument(call);
    for (std::size_t at = 0;
         cuts-- != 0 && (at = FromEnd ? rest.rfind(separator) : rest.find(separator)) != nowhere;) {
        const std::string_view before = rest.substr(0, at);
        const std::string_view after = rest.substr(at + separator.size());
        pieces.push_back(substring(call[0], FromEnd ? after : before));
        rest = FromEnd ? before : after;
    }
    pieces.push_back(substring(call[0], rest));
    return pieces;
}

void appendSplit(Call &call, std::vector<Value> &pieces) {
    if (!call.has(2) && !call.given(1) && isAscii(call[0])) {
        splitOnRuns(call[0], {'\t', '\r', '\x1C', ' '}, pieces);
    } else if (!call.has(2) && call.given(1) && call.text(1).size() == 1) {
        splitOnEach(call[0], {call.text(1).front(), call.text(1).front()}, pieces);
    } else {
        std::ranges::move(splitPieces<false>(call), std::back_inserter(pieces));
    }
}

Value splitMethod(Call &call) {
    std::vector<Value> pieces;
    appendSplit(call, pieces);
    return makeList(std::move(pieces));
}

template <bool FromEnd>
Value partitionMethod(Call &call) {
    const std::string_view text = call.text(0);
    const std::string_view separator = separatorArgument(call);
    const std::size_t at = FromEnd ? text.rfind(separator) : text.find(separator);
    if (const Value empty = Value::string(""); at == nowhere) {
        return FromEnd ? makeTuple(empty, empty, call[0]) : makeTuple(call[0], empty, empty);
    }
    return makeTuple(Value::string(text.substr(0, at)), call[1],
                     Value::string(text.substr(at + separator.size())));
}

/// The part between the optional start and end arguments, or nothing if the start is beyond the end.
std::optional<std::string_view> searchedPart(const Call &call) {
    if (!call.has(2) && !call.has(3)) {
        return call.text(0);
    }
    const std::int64_t size = characterCount(call[0]);
    const std::int64_t start = clampBound(call.valueOr(2, {}), size, 0);
    const std::int64_t end = clampBound(call.valueOr(3, {}), size, size);
    if (start > end || (call.given(2) && call[2].isInteger() && call[2].asInteger() > size)) {
        return std::nullopt;
    }
    const std::size_t from = byteOffset(call[0], start);
    return call.text(0).substr(from, byteOffset(call[0], end) - from);
}

template <bool FromEnd, bool MustFind>
Value findMethod(Call &call) {
    const std::optional<std::string_view> part = searchedPart(call);
    const std::size_t at = !part ? nowhere : FromEnd ? part->rfind(call.text(1)) : part->find(call.text(1));
    if (at == nowhere && MustFind) {
        fail("ValueError", "substring not found", "find gives -1 instead of an error.");
    }
    return Value::integer(at == nowhere ? -1
                                        : characterIndex(call[0], part->data() - call.text(0).data() + at));
}

Value countMethod(Call &call) {
    const std::optional<std::string_view> part = searchedPart(call);
    const std::string_view wanted = call.text(1);
    if (!part || wanted.empty()) {
        return sizeValue(part ? countCodePoints(*part) + 1 : 0);
    }
    std::size_t count = 0;
    for (std::size_t at = 0; (at = part->find(wanted, at)) != nowhere; at += wanted.size()) {
        ++count;
    }
    return sizeValue(count);
}

template <bool AtEnd>
Value affixMethod(Call &call) {
    const std::optional<std::string_view> part = searchedPart(call);
    const auto fits = [&](const Value &affix) {
        if (!affix.isString()) {
            fail("TypeError", fmt::format("{} first arg must be str or a tuple of str, not {}",
                                          call.native.spec.name, shownTypeName(affix)));
        }
        return part && (AtEnd ? part->ends_with(affix.asString()) : part->starts_with(affix.asString()));
    };
    return Value::boolean(call[1].is(Kind::Tuple) ? std::ranges::any_of(itemsOf(call[1]), fits)
                                                  : fits(call[1]));
}

Value replaceMethod(Call &call) {
    std::string_view rest = call.text(0);
    const std::string_view old = call.text(1);
    const std::string_view replacement = call.text(2);
    std::int64_t times = indexOr(call, 3, -1);
    std::size_t at = rest.find(old);
    if (at == nowhere) {
        return call[0];
    }
    std::string out;
    out.reserve(rest.size());
    while (at != nowhere && times-- != 0) {
        checkAllocation(static_cast<double>(out.size() + replacement.size()));
        out.append(rest.substr(0, at)).append(replacement);
        rest.remove_prefix(at + old.size());
        at = !old.empty() ? rest.find(old) : rest.empty() ? nowhere : offsetOfCodePoint(rest, 1);
    }
    return Value::string(out.append(rest));
}

Value joinMethod(Call &call) {
    if (!isSequence(call[1]) && !tryIterate(call[1])) {
        fail("TypeError", "can only join an iterable", hintFor(call[1]));
    }
    const Value sequence = isSequence(call[1]) ? call[1] : makeList(collect(call[1]));
    const std::span<const Value> items = itemsOf(sequence);
    std::size_t size = 0;
    for (const Value &item : items) {
        if (!item.isString()) {
            fail("TypeError",
                 fmt::format("sequence item {}: expected str instance, {} found", &item - items.data(),
                             shownTypeName(item)),
                 "Turn each item into text first: join(str(x) for x in items).");
        }
        size += item.asString().size() + call.text(0).size();
    }
    checkAllocation(static_cast<double>(size));
    std::string out;
    out.reserve(size);
    for (const Value &item : items) {
        out.append(&item == items.data() ? "" : call.text(0)).append(item.asString());
    }
    return Value::string(out);
}

} // namespace

std::string_view stripSpace(std::string_view text) {
    return trimmed<true, true>(text, isSpace);
}

void addSearchMethods(Type &type) {
    addMethods(
        type,
        {
            {.name = "split",
             .parameters = "sep?, maxsplit?",
             .description = "The pieces between separators; without one, the words between spaces.",
             .example = "line.split(',')",
             .invoke = splitMethod,
             .appendItems = appendSplit},
            {"rsplit", "sep?, maxsplit?", "Like split, but counts its cuts from the end.", "",
             [](Call &call) {
                 std::vector<Value> pieces = splitPieces<true>(call);
                 std::ranges::reverse(pieces);
                 return makeList(std::move(pieces));
             }},
            {"splitlines", "keepends?", "The lines.", "",
             [](Call &call) { return makeList(splitLines(call.text(0), flagOr(call, 1, false))); }},
            {"partition", "sep", "What is before the first separator, the separator, and what is after it.",
             "", partitionMethod<false>},
            {"rpartition", "sep", "What is before the last separator, the separator, and what is after it.",
             "", partitionMethod<true>},
            {"strip", "chars?", "Without spaces, or these characters, at either end.", "word.strip('.,!')",
             stripMethod<true, true>},
            {"lstrip", "chars?", "Without spaces, or these characters, at the start.", "",
             stripMethod<true, false>},
            {"rstrip", "chars?", "Without spaces, or these characters, at the end.", "",
             stripMethod<false, true>},
            {"removeprefix", "prefix", "Without this beginning, if it has it.", "",
             [](Call &call) {
                 return substring(
                     call[0],
                     call.text(0).substr(call.text(0).starts_with(call.text(1)) ? call.text(1).size() : 0));
             }},
            {"removesuffix", "suffix", "Without this ending, if it has it.", "",
             [](Call &call) {
                 const std::string_view text = call.text(0);
                 return substring(
                     call[0],
                     text.substr(0, text.size() - (text.ends_with(call.text(1)) ? call.text(1).size() : 0)));
             }},
            {"find", "sub, start?, end?", "Where a piece of text first starts, or -1.", "",
             findMethod<false, false>},
            {"rfind", "sub, start?, end?", "Where a piece of text last starts, or -1.", "",
             findMethod<true, false>},
            {"index", "sub, start?, end?", "Where a piece of text, which must be there, first starts.", "",
             findMethod<false, true>},
            {"rindex", "sub, start?, end?", "Where a piece of text, which must be there, last starts.", "",
             findMethod<true, true>},
            {"count", "sub, start?, end?", "How often a piece of text occurs, without overlaps.", "",
             countMethod},
            {"startswith", "prefix, start?, end?", "Whether it begins with this, or with any of a tuple.", "",
             affixMethod<false>},
            {"endswith", "suffix, start?, end?", "Whether it ends with this, or with any of a tuple.", "",
             affixMethod<true>},
            {"replace", "old, new, count?", "With one piece of text changed into another.",
             "line.replace(',', ' ')", replaceMethod},
            {"join", "iterable", "The strings in a row, with this one between them.", "' '.join(words)",
             joinMethod},
        });
}

} // namespace stagelight::py
