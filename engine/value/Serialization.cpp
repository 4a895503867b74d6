#include "engine/value/Serialization.h"

#include "engine/value/Dict.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Type.h"

#include <algorithm>

namespace stagelight {
namespace {

/// What an object's bytes start with. Other values start with their own tag, which is smaller.
enum class Marker : std::uint8_t {
    Text = 32,
    Pair,
    Tuple,
    ShapedTuple,
    List,
    Dict,
    Custom,
    Immortal,
    FirstUse,
    LaterUse,
    FirstTypeUse,
    LaterTypeUse,
    SmallInt,
};

constexpr std::uint8_t longSize = 255;

} // namespace

inline void Writer::writeValue(const Value &value) {
    if (value.isObject()) {
        writeObject(value);
    } else if (value.is(Kind::Int) && value.bits()[0] <= UINT16_MAX) {
        writePlain(Marker::SmallInt);
        writePlain(static_cast<std::uint16_t>(value.asInteger()));
    } else {
        // Copying all 16 bytes and giving back the spare ones avoids a branch on the length.
        char *place = extend(1 + sizeof(Value));
        *place = static_cast<char>(value.tag());
        std::memcpy(place + 1, value.bits().data(), sizeof(Value));
        used -= sizeof(Value) - (value.isInlineString() ? value.tag() : sizeof(std::uint64_t));
    }
}

void Writer::writeRecord(const Value &value) {
    write(value);
    endRecord();
}

void Writer::writeRecord(const Column &column, std::size_t row) {
    writeRow(column, row);
    endRecord();
}

void Writer::endRecord() {
    if (!pinned.empty()) {
        shared = {};
        pinned.clear();
    }
}

void Writer::writeRow(const Column &column, std::size_t row) {
    if (!column.isTuples()) {
        write(column.values[row]);
        return;
    }
    if (column.fields.size() == 2) {
        writePlain(Marker::Pair);
    } else {
        writePlain(Marker::Tuple);
        writeSize(column.fields.size());
    }
    for (const Column &field : column.fields) {
        field.isTuples() ? writeRow(field, row) : writeValue(field.values[row]);
    }
}

void Writer::begin(ReadObject read) {
    writePlain(Marker::Custom);
    writePlain(read);
}

void Writer::write(const Value &value) {
    writeValue(value);
}

void Writer::writeObject(const Value &value) {
    const Object *object = &value.object();
    if (value.isString()) {
        writePlain(Marker::Text);
        writeText(value.asString());
        return;
    }
    if (object->isImmortal()) {
        writePlain(Marker::Immortal);
        writePlain(std::bit_cast<std::uintptr_t>(object));
        return;
    }
    const bool isType = value.is(Kind::Type);
    const auto isObject = [](const Value &item) { return item.isObject() && !item.isString(); };
    const bool isFlatTuple = value.is(Kind::Tuple) && std::ranges::none_of(itemsOf(value), isObject);
    if (isType || (object->isShared() && !isFlatTuple)) {
        auto &known = isType ? types : shared;
        const auto [place, isNew] = known.try_emplace(object, known.size());
        if (!isNew) {
            writePlain(isType ? Marker::LaterTypeUse : Marker::LaterUse);
            writeSize(place->second);
            return;
        }
        (isType ? pinnedTypes : pinned).push_back(value);
        writePlain(isType ? Marker::FirstTypeUse : Marker::FirstUse);
    }
    const NestingGuard guard;
    writeContents(value);
}

void Writer::writeContents(const Value &value) {
    if (value.is(Kind::Tuple)) {
        const Tuple &tuple = value.as<Tuple>();
        if (!tuple.shape() && tuple.items().size() == 2) {
            writePlain(Marker::Pair);
        } else {
            writePlain(tuple.shape() ? Marker::ShapedTuple : Marker::Tuple);
            writeSize(tuple.items().size());
        }
        if (tuple.shape()) {
            write(Value(*tuple.shape()));
        }
        writeItems(tuple.items());
    } else if (value.is(Kind::List)) {
        // With its own items, so that one which another list borrows too counts as shared.
        List &list = value.as<List>();
        writePlain(Marker::List);
        writePlain(std::bit_cast<std::uintptr_t>(list.flavour));
        writeSize(list.items().size());
        writeItems(list.items());
    } else if (value.is(Kind::Dict)) {
        const Dict &dict = value.as<Dict>();
        writePlain(Marker::Dict);
        writePlain(std::bit_cast<std::uintptr_t>(dict.flavour));
        write(dict.fallback);
        writeTable(dict.table());
    } else {
        value.object().serialize(*this);
    }
}

void Writer::writeTable(const KeyTable &table) {
    writeSize(table.size());
    for (const KeyTable::Entry &entry : table) {
        write(entry.key);
        write(entry.value);
    }
}

void Writer::writeItems(std::span<const Value> items) {
    for (const Value &item : items) {
        writeValue(item);
    }
}

void Writer::writeSize(std::size_t size) {
    writePlain(static_cast<std::uint8_t>(std::min<std::size_t>(size, longSize)));
    if (size >= longSize) {
        writePlain(size);
    }
}

void Writer::writeText(std::string_view text) {
    writeSize(text.size());
    text.copy(extend(text.size()), text.size());
}

std::string Writer::take() {
    return bytes.substr(0, std::exchange(used, 0));
}

inline Value Reader::readNext() {
    const auto tag = readPlain<std::uint8_t>();
    if (tag <= Value::inlineCapacity) {
        const std::string_view text = rest.substr(0, tag);
        const bool padded = rest.size() >= sizeof(Value);
        rest.remove_prefix(tag);
        return padded ? Value::paddedString(text) : Value::string(text);
    }
    if (tag < static_cast<std::uint8_t>(Marker::Text)) {
        return Value::fromBits(readPlain<std::uint64_t>(), std::uint64_t{tag} << Value::tagShift);
    }
    return static_cast<Marker>(tag) == Marker::SmallInt ? Value::integer(readPlain<std::uint16_t>())
                                                        : readObject(tag);
}

Value Reader::readRecord() {
    Value value = read();
    shared.clear();
    return value;
}

STAGELIGHT_INLINE_ITS_CALLS void Reader::readRecords(Column &column, std::size_t limit) {
    const bool isPair = rest.starts_with(static_cast<char>(Marker::Pair));
    const bool isTuple = rest.starts_with(static_cast<char>(Marker::Tuple));
    const std::size_t width = isPair ? 2 : isTuple ? static_cast<std::uint8_t>(rest[1]) % longSize : 0;
    if (width == 0) {
        while (column.values.size() < limit && !atEnd()) {
            column.values.push_back(readRecord());
        }
        return;
    }
    column.fields.resize(width);
    for (Column &field : column.fields) {
        field.values.reserve(std::min(limit, rest.size()));
    }
    const std::string_view heading = rest.substr(0, isPair ? 1 : 2);
    for (std::size_t rows = 0;
         rows < limit && !atEnd() && rest[0] == heading[0] && (isPair || rest[1] == heading[1]); ++rows) {
        rest.remove_prefix(heading.size());
        for (Column &field : column.fields) {
            awaiting = nullptr;
            field.values.push_back(readNext());
        }
        shared.clear();
    }
}

void Reader::keep(const Value &object) {
    if (awaiting) {
        std::exchange(awaiting, nullptr)->back() = object;
    }
}

Value Reader::read() {
    awaiting = nullptr;
    return readNext();
}

Value Reader::readObject(std::uint8_t marker) {
    switch (static_cast<Marker>(marker)) {
    case Marker::Text: return Value::string(readText());
    case Marker::Pair: return readTuple(2, false);
    case Marker::Tuple: return readTuple(readSize(), false);
    case Marker::ShapedTuple: return readTuple(readSize(), true);
    case Marker::List: return readList();
    case Marker::Dict: return readDict();
    case Marker::Immortal: return Value(*std::bit_cast<const Object *>(readPlain<std::uintptr_t>()));
    case Marker::FirstUse: return readRemembered(shared);
    case Marker::FirstTypeUse: return readRemembered(types);
    case Marker::LaterUse:
    case Marker::LaterTypeUse: {
        const Value &earlier =
            (static_cast<Marker>(marker) == Marker::LaterUse ? shared : types).at(readSize());
        if (!earlier.isBound()) {
            unsupported("sending this kind of self-containing value to or from a task");
        }
        return earlier;
    }
    default: return readPlain<ReadObject>()(*this);
    }
}

Value Reader::readRemembered(std::vector<Value> &memory) {
    const std::size_t place = memory.size();
    memory.emplace_back();
    awaiting = &memory;
    Value object = readNext();
    awaiting = nullptr;
    return memory[place] = std::move(object);
}

Value Reader::readTuple(std::size_t size, bool shaped) {
    const Value shape = shaped ? read() : Value();
    Ref<Tuple> tuple = Tuple::create(size, shaped ? &shape.as<Type>() : nullptr);
    for (Value &item : tuple->items()) {
        item = read();
    }
    return tuple;
}

Value Reader::readList() {
    Ref<List> list =
        make<List>(std::vector<Value>(), std::bit_cast<const Type *>(readPlain<std::uintptr_t>()));
    keep(list);
    list->items().resize(readSize());
    for (Value &item : list->items()) {
        item = read();
    }
    return list;
}

Value Reader::readDict() {
    Ref<Dict> dict = make<Dict>(std::bit_cast<const Type *>(readPlain<std::uintptr_t>()));
    keep(dict);
    dict->fallback = read();
    readTable(dict->table());
    return dict;
}

void Reader::readTable(KeyTable &table) {
    const std::size_t size = readSize();
    table.reserveMore(size);
    for (std::size_t entry = 0; entry < size; ++entry) {
        const Value key = read();
        Value value = read();
        table[key] = std::move(value);
    }
}

std::size_t Reader::readSize() {
    const auto size = readPlain<std::uint8_t>();
    return size == longSize ? readPlain<std::size_t>() : size;
}

std::string_view Reader::readText() {
    const std::size_t size = readSize();
    return std::exchange(rest, rest.substr(size)).substr(0, size);
}

Value deepCopy(const Value &value) {
    if (!value.isObject()) {
        return value;
    }
    Writer writer;
    writer.writeRecord(value);
    const std::string bytes = writer.take();
    return Reader(bytes).readRecord();
}

} // namespace stagelight
