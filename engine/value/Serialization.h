#pragma once

#include "engine/value/Column.h"

#include <unordered_map>

/// Values cross threads as bytes, which also gives each task its own copy, as in Spark. The bytes never
/// leave the process, so they may hold addresses of functions and of immortal objects.
namespace stagelight {

class KeyTable;
class Reader;
using ReadObject = Value (*)(Reader &);

class Writer {
public:
    /// Objects that one record refers to twice stay one object, cycles too. Types stay shared throughout.
    void writeRecord(const Value &value);
    void writeRecord(const Column &column, std::size_t row);

    /// For Object::serialize: names the function that reads what follows.
    void begin(ReadObject read);
    void write(const Value &value);
    void writeSize(std::size_t size);
    void writeText(std::string_view text);
    void writeTable(const KeyTable &table);
    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    STAGELIGHT_INLINE void writePlain(const Plain &plain) {
        std::memcpy(extend(sizeof(Plain)), static_cast<const void *>(&plain), sizeof(Plain));
    }

    std::size_t size() const { return used; }
    /// Hands over what has been written. Later bytes must go to the same Reader, after these.
    std::string take();

private:
    STAGELIGHT_INLINE char *extend(std::size_t size) {
        if (used + size > bytes.size()) {
            bytes.resize((used + size) * 2);
        }
        return bytes.data() + std::exchange(used, used + size);
    }
    void writeRow(const Column &column, std::size_t row);
    STAGELIGHT_INLINE inline void writeValue(const Value &value);
    void writeObject(const Value &value);
    void writeContents(const Value &value);
    void writeItems(std::span<const Value> items);
    void endRecord();

    std::string bytes;
    std::size_t used = 0;
    std::unordered_map<const Object *, std::size_t> shared;
    std::unordered_map<const Object *, std::size_t> types;
    std::vector<Value> pinnedTypes; ///< Keeps the addresses in `types` from being reused.
    std::vector<Value> pinned;
};

class Reader {
public:
    explicit Reader(std::string_view bytes = {}) : rest(bytes) {}
    /// Goes on with the next bytes from the same Writer.
    void resume(std::string_view bytes) { rest = bytes; }
    bool atEnd() const { return rest.empty(); }
    std::size_t bytesLeft() const { return rest.size(); }

    Value readRecord();
    /// Appends up to `limit` records to an empty column. A run of like plain tuples becomes field columns.
    void readRecords(Column &column, std::size_t limit);

    /// A ReadObject function whose object can be part of a cycle calls this before it reads any value.
    void keep(const Value &object);
    Value read();
    std::size_t readSize();
    std::string_view readText();
    void readTable(KeyTable &table);
    template <class Plain>
    STAGELIGHT_INLINE Plain readPlain() {
        Plain plain;
        std::memcpy(static_cast<void *>(&plain), &rest.front(), sizeof(Plain));
        rest.remove_prefix(sizeof(Plain));
        return plain;
    }

private:
    STAGELIGHT_INLINE inline Value readNext();
    STAGELIGHT_OUT_OF_LINE Value readObject(std::uint8_t marker);
    Value readRemembered(std::vector<Value> &memory);
    Value readTuple(std::size_t size, bool shaped);
    Value readList();
    Value readDict();

    std::string_view rest;
    std::vector<Value> shared;
    std::vector<Value> types;
    std::vector<Value> *awaiting = nullptr; ///< Its last place is for the object now being read.
};

/// A copy that shares nothing changeable with the original.
Value deepCopy(const Value &value);

} // namespace stagelight
