#include "engine/library/python/Classes.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Set.h"

namespace stagelight::py {
namespace {

enum class DictPart : std::uint8_t { Keys, Values, Items };
const Type &viewType(DictPart part);

/// What keys(), values() and items() give: a window on the dict, not a copy.
class DictView final : public Object {
public:
    DictView(Dict &dict, DictPart part) : dict(dict), part(part) {}

    const Type *type() const override { return &viewType(part); }
    std::optional<std::string> repr() const override {
        return type()->name() + "([" + reprList(collect(Value(*this))) + "])";
    }
    std::optional<std::int64_t> length() const override { return dict->length(); }
    std::optional<std::uint64_t> keyHash() const override {
        return part == DictPart::Values ? Object::keyHash() : std::nullopt;
    }
    Ref<Iterator> iterate() override {
        if (part == DictPart::Keys) {
            return dict->iterate();
        }
        return makeIterator([dict = dict, keys = dict->iterate(), part = part,
                             position = std::size_t{0}](Value &item) mutable {
            if (!keys->next(item)) {
                return false;
            }
            position = dict->table().skipErased(position);
            const Value &value = dict->table().at(position++).value;
            item = part == DictPart::Values ? value : makeTuple(std::move(item), value);
            return true;
        });
    }

    const Ref<Dict> dict;
    const DictPart part;
};

bool isSetLike(const Value &value) {
    return asSet(value) || exactly<DictView>(value, viewType(DictPart::Keys)) ||
           exactly<DictView>(value, viewType(DictPart::Items));
}

Value viewContains(Call &call) {
    const DictView &view = call.self<DictView>();
    if (view.part == DictPart::Keys) {
        return Value::boolean(view.dict->table().find(call[1]) != nullptr);
    }
    const bool isPair = call[1].is(Kind::Tuple) && itemsOf(call[1]).size() == 2;
    const Value *value = isPair ? view.dict->table().find(itemsOf(call[1])[0]) : nullptr;
    return Value::boolean(value && equals(Value(*value), itemsOf(call[1])[1]));
}

std::optional<std::partial_ordering> orderOfViews(const Value &left, const Value &right) {
    if (!isSetLike(right)) {
        return std::nullopt;
    }
    const std::partial_ordering bySize = lengthOf(left) <=> lengthOf(right);
    const Value &larger = std::is_gt(bySize) ? left : right;
    const bool isWithin = forEachWhile(std::is_gt(bySize) ? right : left,
                                       [&](const Value &item) { return contains(larger, item); });
    return isWithin ? bySize : std::partial_ordering::unordered;
}

/// Visits the smaller side, as CPython does, since that decides the order of the result.
Value intersectView(Call &call) {
    const bool isOtherLarger =
        isSetLike(call[1]) && lengthOf(call[1]) + (asSet(call[1]) ? 1 : 0) > lengthOf(call[0]);
    const Ref<Set> common = make<Set>(false);
    forEach(call[isOtherLarger ? 0 : 1], [&](const Value &item) {
        if (contains(call[isOtherLarger ? 1 : 0], item)) {
            common->add(item);
        }
    });
    return common;
}

template <void (Set::*Change)(const Value &), std::size_t Left>
Value combineView(Call &call) {
    const auto *keys = exactly<DictView>(call[Left], viewType(DictPart::Keys));
    const Ref<Set> set = Set::of(keys ? Value(keys->dict) : call[Left], false);
    (*set.*Change)(call[1 - Left]);
    return set;
}

const Type &setLikeViewType(std::string_view name) {
    return withOrder<orderOfViews>(builtinType({
        .name = name,
        .methods = {special("__contains__", "item", viewContains),
                    special("__eq__", "other",
                            [](Call &call) {
                                return orderAnswer(ComparisonOperator::Equal, orderOfViews(call[0], call[1]));
                            }),
                    special("__and__", "other", intersectView),
                    special("__rand__", "other", intersectView),
                    special("__or__", "other", combineView<&Set::addAll, 0>),
                    special("__ror__", "other", combineView<&Set::addAll, 1>),
                    special("__sub__", "other", combineView<&Set::discardAll, 0>),
                    special("__rsub__", "other", combineView<&Set::discardAll, 1>),
                    special("__xor__", "other", combineView<&Set::toggleAll, 0>),
                    special("__rxor__", "other", combineView<&Set::toggleAll, 1>),
                    {"isdisjoint", "other", "Whether the two have no item in common.", "",
                     [](Call &call) { return Value::boolean(!truth(intersectView(call))); }}},
        .lacking = "mapping",
    }));
}

const Type &viewType(DictPart part) {
    static const std::array<const Type *, 3> types{
        &setLikeViewType("dict_keys"), &builtinType({.name = "dict_values"}), &setLikeViewType("dict_items")};
    return *types[static_cast<std::size_t>(part)];
}

template <DictPart Part>
Value viewOf(Call &call) {
    return make<DictView>(call.self<Dict>(), Part);
}

KeyTable &ownTable(const Call &call) {
    return call.self<Dict>().table();
}

Value popKey(Call &call) {
    Value value = ownTable(call).erase(call[1]);
    if (!value.isBound() && !call.has(2)) {
        failOnKey(call[1], "Give a default: pop(key, None).");
    }
    return value.isBound() ? value : call[2];
}

Value popLastEntry(Call &call) {
    KeyTable &table = ownTable(call);
    if (table.empty()) {
        failOnKey(Value::string("popitem(): dictionary is empty"));
    }
    const Value key = table.at(table.positions() - 1).key;
    return makeTuple(key, table.erase(key));
}

Value dictFromKeys(Call &call) {
    Value dict = callWith(call[0]);
    forEach(call[1], [&](const Value &key) { setItem(dict, key, call.valueOr(2, Value::none())); });
    return dict;
}

Value refuseAttributesChange(Call & /*call*/) {
    unsupported("changing an object through its __dict__", "Use setattr(object, name, value).");
}

} // namespace

void updateDict(Dict &dict, const Value &source) {
    if (source.is(Kind::Dict)) {
        for (const KeyTable::Entry &entry : source.as<Dict>().table()) {
            // The source may be this dict, whose entries can move.
            const auto [key, value] = entry;
            dict.table()[key] = value;
        }
        return;
    }
    if (findSpecial(source, "keys") && findSpecial(source, "__getitem__") && !typeOf(source).isImmortal()) {
        forEach(invoke("keys", {source}),
                [&](const Value &key) { setItem(Value(dict), key, getItem(source, key)); });
        return;
    }
    std::size_t position = 0;
    forEach(source, [&](Value pair) {
        constexpr const char *hint = "A dict is made from (key, value) pairs.";
        if (!isSequence(pair)) {
            if (!tryIterate(pair)) {
                fail("TypeError",
                     fmt::format("cannot convert dictionary update sequence element #{} to a sequence",
                                 position),
                     hint);
            }
            pair = makeList(collect(pair));
        }
        if (itemsOf(pair).size() != 2) {
            fail("ValueError",
                 fmt::format("dictionary update sequence element #{} has length {}; 2 is required", position,
                             itemsOf(pair).size()),
                 hint);
        }
        dict.table()[itemsOf(pair)[0]] = itemsOf(pair)[1];
        ++position;
    });
}

void updateDict(Dict &dict, const Call &call, std::size_t index) {
    if (call.has(index)) {
        updateDict(dict, call[index]);
    }
    for (const Keyword &keyword : call.keywords) {
        dict.table()[keyword.name] = keyword.value;
    }
}

Value copyDict(const Dict &dict) {
    const Ref<Dict> copy = make<Dict>(dict.flavour == &attributesCopyType() ? nullptr : dict.flavour);
    copy->table() = dict.table();
    copy->fallback = dict.fallback;
    return copy;
}

Value dictItem(const Value &dict, const Value &key) {
    if (const Value *found = dict.as<Dict>().table().find(key)) {
        return *found;
    }
    Value made = callSpecial("__missing__", {dict, key});
    if (!made.isBound()) {
        const KeyTable &table = dict.as<Dict>().table();
        const bool isOtherType = !table.empty() && !typeOf((*table.begin()).key).isSame(typeOf(key));
        failOnKey(key, isOtherType ? fmt::format("This key's type is {}, but the dict's first key is {}.",
                                                 typeName(key), repr((*table.begin()).key))
                                   : "Test with 'in' first, or use get(key, default).");
    }
    return made;
}

std::vector<Value> pairsOf(const Dict &dict) {
    std::vector<Value> pairs;
    pairs.reserve(dict.table().size());
    for (const KeyTable::Entry &entry : dict.table()) {
        pairs.push_back(makeTuple(entry.key, entry.value));
    }
    return pairs;
}

const Type &dictType() {
    static const Type &type = []() -> const Type & {
        Type &dict = builtinType({
            .name = "dict",
            .constructor = {"dict", "_source?, **entries", "A table from keys to values, made from pairs.",
                            "dict(pairs)",
                            [](Call &call) -> Value {
                                const Ref<Dict> made = make<Dict>();
                                updateDict(*made, call, 0);
                                return made;
                            }},
            .methods =
                {
                    {"get", "key, default?", "The value for a key, or a default if it is missing.",
                     "counts.get(word, 0)",
                     [](Call &call) {
                         const Value *found = ownTable(call).find(call[1]);
                         return found ? *found : call.valueOr(2, Value::none());
                     }},
                    {"keys", "", "The keys, in the order they were added.", "", viewOf<DictPart::Keys>},
                    {"values", "", "The values, in the order of their keys.", "", viewOf<DictPart::Values>},
                    {"items", "", "The (key, value) pairs.", "", viewOf<DictPart::Items>},
                    {"setdefault", "key, default?",
                     "The value for a key, which is first added if it is missing.", "",
                     [](Call &call) {
                         Value &value = ownTable(call)[call[1]];
                         return value.isBound() ? value : value = call.valueOr(2, Value::none());
                     }},
                    {"update", "_source?, **entries", "Adds or replaces entries.", "",
                     [](Call &call) {
                         updateDict(call.self<Dict>(), call, 1);
                         return Value::none();
                     }},
                    {"pop", "key, default?", "Removes a key and returns its value.", "", popKey},
                    {"popitem", "", "Removes and returns the last (key, value) pair.", "", popLastEntry},
                    {"clear", "", "Removes every entry.", "",
                     [](Call &call) {
                         ownTable(call).clear();
                         return Value::none();
                     }},
                    {"copy", "", "A new dict with the same entries.", "",
                     [](Call &call) { return copyDict(call.self<Dict>()); }},
                },
            .comparison = Type::Comparison::ByItemsNeverKey,
        });
        dict.members[Value::string("fromkeys")] = forever(makeClassMethod(
            Value(Native::create({"fromkeys", "cls, iterable, value?",
                                  "A dict with these keys, all with one value.", "", dictFromKeys}))));
        return dict;
    }();
    return type;
}

const Type &attributesCopyType() {
    static const Type &type = []() -> const Type & {
        Type &copy = builtinType(
            {.name = "dict", .parent = &dictType(), .comparison = Type::Comparison::ByItemsNeverKey});
        for (const std::string_view change :
             wordsOf("__setitem__ __delitem__ __ior__ update setdefault pop popitem clear")) {
            addMethods(copy, {special(change, "*arguments, **keywords", refuseAttributesChange)});
        }
        return copy;
    }();
    return type;
}

} // namespace stagelight::py
