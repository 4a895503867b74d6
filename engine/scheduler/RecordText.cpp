#include "engine/scheduler/RecordText.h"

#include "engine/trace/Cells.h"
#include "engine/value/Dict.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Text.h"
#include "engine/value/Type.h"

#include <algorithm>

namespace stagelight {
namespace {

constexpr std::size_t longestText = 200;

Value shortString(const Value &string) {
    constexpr std::size_t longestBytes = 4 * (longestText + 1);
    const std::string_view start = string.asString().substr(0, longestBytes);
    return start.size() < longestBytes ? string : Value::string(start.substr(0, validUtf8Prefix(start)));
}

/// A copy with no more items than could show; each takes at least two characters.
Value shorten(const Value &value, const Type *shownAsList, int &itemsLeft) {
    if (value.isString()) {
        return shortString(value);
    }
    const auto next = [&](const Value &item) {
        return --itemsLeft < 0 ? Value::none() : shorten(item, shownAsList, itemsLeft);
    };
    if (value.is(Kind::Dict)) {
        Ref<Dict> dict = make<Dict>(value.as<Dict>().flavour);
        dict->fallback = value.as<Dict>().fallback;
        for (auto entry = value.as<Dict>().table().begin(); entry != std::default_sentinel && itemsLeft > 0;
             ++entry) {
            Value shown = next((*entry).value);
            dict->table()[(*entry).key] = std::move(shown);
        }
        return dict;
    }
    if (!isSequence(value)) {
        return value;
    }
    const Type *type = value.object().type();
    std::vector<Value> items;
    for (const Value &item : itemsOf(value)) {
        if (itemsLeft <= 0 && !(type && value.is(Kind::Tuple))) {
            break;
        }
        items.push_back(next(item));
    }
    return value.is(Kind::Tuple) ? Tuple::of(items, type)
                                 : makeList(std::move(items), type == shownAsList ? nullptr : type);
}

bool needsQuotes(std::string_view text) {
    const auto isControl = [](unsigned char byte) { return byte < ' '; };
    return text.empty() || text.front() == ' ' || text.back() == ' ' || std::ranges::any_of(text, isControl);
}

/// Adding '81' and '67' is not adding 81 and 67, so the two must not look alike.
bool readsAsNumber(const Value &value) {
    return value.isString() && value.asString().size() <= longestText && trace::numberIn(value.asString());
}

void appendLabel(const RecordText &style, const Value &value, std::string &label) {
    if (value.isString() && !readsAsNumber(value) &&
        !needsQuotes(value.asString().substr(0, 4 * longestText))) {
        const Value start = shortString(value);
        label += start.asString();
    } else if (value.is(Kind::List) || (value.is(Kind::Tuple) && !value.object().type())) {
        label += value.is(Kind::List) ? '[' : '(';
        for (const Value &item : itemsOf(value)) {
            if (label.size() > 4 * longestText) {
                return;
            }
            label += &item == itemsOf(value).data() ? "" : ", ";
            appendLabel(style, item, label);
        }
        label += value.is(Kind::List) ? ']' : ')';
    } else {
        label += style.text(value);
    }
}

} // namespace

trace::Record RecordText::record(const Value &value, bool isSwapped) const {
    return {.text = text(value), .label = label(value), .subject = subject(value, isSwapped)};
}

std::string RecordText::text(const Value &value) const {
    int itemsLeft = longestText / 2;
    try {
        return elide(rules.toRepr(shorten(value, shownAsList, itemsLeft)), longestText);
    } catch (const ProgramError &) {
        return "<" + rules.typeOf(value).name() + ">"; // The program never asked to print it.
    }
}

std::string RecordText::label(const Value &value) const {
    std::string label;
    appendLabel(*this, value, label);
    return elide(std::move(label), longestText);
}

std::string RecordText::subject(const Value &value, bool isSwapped) const {
    const std::size_t fields = value.is(Kind::Tuple) ? itemsOf(value).size() : 0;
    const Value &about = fields < 2 ? value : itemsOf(value)[isSwapped && fields == 2 ? 1 : 0];
    // A key is typed without quotes, and keeps its colour when it is turned into a number.
    return readsAsNumber(about) ? std::string(about.asString()) : label(about);
}

} // namespace stagelight
