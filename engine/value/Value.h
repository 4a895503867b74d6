#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// In a large unit GCC runs out of its inlining budget before it gets to the commonest calls of all.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define STAGELIGHT_INLINE [[gnu::always_inline]]
#define STAGELIGHT_INLINE_ITS_CALLS [[gnu::flatten]]
#define STAGELIGHT_OUT_OF_LINE [[gnu::noinline]]
#else
#define STAGELIGHT_INLINE
#define STAGELIGHT_OUT_OF_LINE
#define STAGELIGHT_INLINE_ITS_CALLS
#endif

namespace stagelight {

class Column;
class Iterator;
class Object;
class Type;
class Writer;

/// Tags below Unbound are the lengths of strings held inline.
enum class Kind : std::uint8_t {
    Unbound = 16, ///< No value at all: an unassigned variable, an argument left out.
    None,         ///< Python's None and the JVM's null.
    Unit,
    Bool,
    Int, ///< Python's int while it fits 64 bits, and Scala's Long.
    Int32,
    Char,
    Float, ///< Python's float and Scala's Double.
    Float32,
    String = 32, ///< From here on, values point to an Object.
    Tuple,
    List,
    Dict,
    Type,
    Other,
};

/// The part of an Object that copying a Value needs. Counts are not atomic: a value belongs to one
/// thread, unless it is immortal, when nothing about it ever changes.
class Counted {
public:
    Counted() = default;
    Counted(const Counted &) = delete;
    Counted &operator=(const Counted &) = delete;
    virtual ~Counted() = default;

    /// Other threads read an immortal object's count, so not even the same number may be written back.
    STAGELIGHT_INLINE void retain() const {
        if (count != immortal) {
            ++count;
        }
    }
    STAGELIGHT_OUT_OF_LINE void release() const;
    bool isShared() const { return count > 1; }
    bool isImmortal() const { return count == immortal; }
    /// Lets every thread use this object. Whatever it holds must be immortal too.
    void makeImmortal() const { count = immortal; }

private:
    static constexpr std::uint32_t immortal = UINT32_MAX;
    void destroy() const;

    mutable std::uint32_t count = 0;
};

/// Any value of a running program, in 16 bytes. Strings are valid UTF-8; those of up to 15 bytes are always
/// inline and padded with zeros, so two words compare them.
class Value {
public:
    static constexpr std::size_t inlineCapacity = 15;

    Value() = default;
    explicit Value(const Object &object);
    // Words are copied one by one: reading 16 bytes that were just written as two halves stalls a processor.
    STAGELIGHT_INLINE Value(const Value &other) : words{other.words[0], other.words[1]} {
        if (isObject()) {
            counted()->retain();
        }
    }
    STAGELIGHT_INLINE Value(Value &&other) noexcept : words{other.words[0], other.words[1]} {
        other.words[1] = tagWord(Kind::Unbound);
    }
    /// The old value goes last, since it may be what owned the new one.
    STAGELIGHT_INLINE Value &operator=(Value other) noexcept {
        std::swap(words[0], other.words[0]);
        std::swap(words[1], other.words[1]);
        return *this;
    }
    STAGELIGHT_INLINE ~Value() {
        if (isObject()) {
            counted()->release();
        }
    }

    static Value none() { return {Kind::None, 0}; }
    static Value unit() { return {Kind::Unit, 0}; }
    static Value boolean(bool value) { return {Kind::Bool, value}; }
    static Value integer(std::int64_t value) { return {Kind::Int, value}; }
    static Value int32(std::int32_t value) { return {Kind::Int32, value}; }
    static Value character(char16_t unit) { return {Kind::Char, unit}; }
    static Value real(double value) { return {Kind::Float, std::bit_cast<std::int64_t>(value)}; }
    static Value float32(float value) { return {Kind::Float32, std::bit_cast<std::int64_t>(double{value})}; }
    static Value string(std::string_view text) {
        if (text.size() > inlineCapacity) {
            return longString(text);
        }
        std::array<char, sizeof(Value)> padded{};
        text.copy(padded.data(), text.size());
        return paddedString({padded.data(), text.size()});
    }
    /// Like string(), without branching on the length, for text after whose start 16 bytes may be read.
    STAGELIGHT_INLINE static Value paddedString(std::string_view text) {
        if (text.size() > inlineCapacity) {
            return longString(text);
        }
        const char *bytes = text.data();
        std::uint64_t low = 0;
        std::uint64_t high = 0;
        std::memcpy(&low, bytes, sizeof low);
        std::memcpy(&high, bytes + sizeof low, sizeof high);
        return fromBits(low & inlineMasks[text.size()][0],
                        (high & inlineMasks[text.size()][1]) | (text.size() << tagShift));
    }

    Kind kind() const { return isInlineString() ? Kind::String : static_cast<Kind>(tag()); }
    /// For any kind but String.
    bool is(Kind kind) const { return tag() == static_cast<std::uint8_t>(kind); }
    bool isBound() const { return !is(Kind::Unbound); }
    bool isNone() const { return is(Kind::None); }
    bool isString() const { return isInlineString() || is(Kind::String); }
    bool isInlineString() const { return tag() <= inlineCapacity; }
    /// Bool, Int, Int32 or Char: whatever asInteger() reads.
    bool isInteger() const { return tag() >= std::uint8_t(Kind::Bool) && tag() <= std::uint8_t(Kind::Char); }
    /// Float or Float32: whatever asReal() reads.
    bool isReal() const { return is(Kind::Float) || is(Kind::Float32); }
    bool isNumber() const { return isInteger() || isReal(); }
    bool isObject() const { return tag() >= std::uint8_t(Kind::String); }

    bool asBool() const { return words[0] != 0; }
    std::int64_t asInteger() const { return static_cast<std::int64_t>(words[0]); }
    double asReal() const { return std::bit_cast<double>(words[0]); }
    double asNumber() const { return isInteger() ? static_cast<double>(asInteger()) : asReal(); }
    /// Raises if it is no string, since Scala programs run without a type checker.
    /// A short string lives inside this Value, so the view dies when it moves or changes.
    STAGELIGHT_INLINE inline std::string_view asString() const &;
    std::string_view asString() const && = delete;
    Object &object() const;
    /// The object, known to be a T.
    template <class T>
    T &as() const {
        return static_cast<T &>(object());
    }
    /// The object if it is a T, else null. Slower than asking for the kind.
    template <class T>
    T *tryAs() const {
        return isObject() ? dynamic_cast<T *>(counted()) : nullptr;
    }

    /// The same object, or the same scalar of the same kind.
    bool isIdentical(const Value &other) const {
        return ((words[0] ^ other.words[0]) | (words[1] ^ other.words[1])) == 0;
    }
    /// For hashing and serializing values that are not objects.
    const std::array<std::uint64_t, 2> &bits() const { return words; }
    static Value fromBits(std::uint64_t low, std::uint64_t high) {
        Value value;
        value.words[0] = low;
        value.words[1] = high;
        return value;
    }
    std::uint8_t tag() const { return static_cast<std::uint8_t>(words[1] >> tagShift); }
    static constexpr int tagShift = 56;

private:
    static constexpr std::uint64_t tagWord(Kind kind) { return std::uint64_t(kind) << tagShift; }
    static constexpr auto inlineMasks = [] {
        std::array<std::array<std::uint64_t, 2>, inlineCapacity + 1> masks{};
        for (std::size_t size = 0; size <= inlineCapacity; ++size) {
            for (std::size_t byte = 0; byte < size; ++byte) {
                masks[size][byte / 8] |= std::uint64_t{0xFF} << (byte % 8 * 8);
            }
        }
        return masks;
    }();

    Value(Kind kind, std::int64_t payload) : words{static_cast<std::uint64_t>(payload), tagWord(kind)} {}
    STAGELIGHT_OUT_OF_LINE static Value longString(std::string_view text);
    [[noreturn]] void refuseAsString() const;
    Counted *counted() const { return std::bit_cast<Counted *>(words[0]); }

    std::array<std::uint64_t, 2> words{0, tagWord(Kind::Unbound)};
};

static_assert(sizeof(Value) == 16 && std::endian::native == std::endian::little);

/// Owns an object of a known class.
template <class T>
class Ref {
public:
    Ref() = default;
    explicit Ref(T &object) : held(object) {}
    template <std::derived_from<T> Derived>
    Ref(Ref<Derived> other) : held(std::move(other)) {}

    T *get() const { return held.isBound() ? &held.as<T>() : nullptr; }
    T *operator->() const { return &held.as<T>(); }
    T &operator*() const { return held.as<T>(); }
    explicit operator bool() const { return held.isBound(); }
    operator const Value &() const & { return held; }
    operator Value() && { return std::move(held); }

private:
    Value held;
};

template <class T, class... Parameters>
Ref<T> make(Parameters &&...parameters) {
    return Ref<T>(*new T(std::forward<Parameters>(parameters)...));
}

struct Keyword {
    Value name;
    Value value;
};

struct Arguments {
    std::span<const Value> positional;
    std::span<const Keyword> keywords;
};

/// A value that lives on the heap. A class overrides what it supports; the defaults say "not supported",
/// and the caller raises the error in the program's language.
class Object : public Counted {
public:
    explicit Object(Kind kind = Kind::Other) : objectKind(kind) {}
    Kind kind() const { return objectKind; }

    /// Null for a plain string, tuple, list or dict, whose type depends on the language.
    virtual const Type *type() const { return nullptr; }
    /// An attribute of this object itself rather than of its type, or Unbound.
    virtual Value attribute(const Value & /*name*/) { return {}; }
    virtual bool setAttribute(const Value & /*name*/, const Value & /*value*/) { return false; }

    /// Only asked of objects of kind Type or Other. The default is identity.
    virtual bool equals(const Value & /*other*/) const { return false; }
    /// Equal values must hash alike. Nothing for an object that cannot be a key.
    virtual std::optional<std::uint64_t> keyHash() const { return std::bit_cast<std::uintptr_t>(this); }
    /// How the object prints in its own language, if it has a say.
    virtual std::optional<std::string> repr() const { return std::nullopt; }

    virtual Ref<Iterator> iterate();
    virtual std::optional<std::int64_t> length() const { return std::nullopt; }

    virtual bool isCallable() const { return false; }
    virtual Value call(Arguments arguments);
    /// Whether, as a member of a type, it is called with the instance as its first argument.
    virtual bool takesSelf() const { return false; }
    /// What it becomes as a member of `owner` that is read from `self`, which is Unbound when it is read
    /// from the type. Unbound for a plain member; properties and class methods override this.
    virtual Value bind(const Value & /*self*/, const Type & /*owner*/) { return {}; }
    /// Calls it on each row of `input`, appending to the empty `output`. If a call fails, `output` is left
    /// with the results before it.
    virtual void callOnEach(const Column &input, Column &output);
    /// For a pure function that gives lists: appends the items for one argument after another, without making
    /// the lists, until `items` has `enough`. Returns how many arguments it took; it stops at any for which
    /// it cannot do this, or that raises.
    virtual std::size_t appendItemsOfEach(std::span<const Value> /*arguments*/,
                                          std::vector<Value> & /*items*/, std::size_t /*enough*/) {
        return 0;
    }
    /// Sets `*totals[i] = this(*totals[i], values[i])` in order; a total may appear many times.
    /// `done` counts the calls that succeeded.
    virtual void foldEach(std::span<Value *const> totals, std::span<const Value *const> values,
                          std::size_t &done);
    /// False if using it can have an effect that shows the order of evaluation: printing, changing shared
    /// state, drawing a random number. `seen` holds the objects already being asked.
    virtual bool isPure(std::vector<const Object *> & /*seen*/) const { return true; }

    /// Writes a copy for another thread, starting with Writer::begin. The default refuses.
    virtual void serialize(Writer &out) const;
    /// Lets go of what it holds, to break a reference cycle when its thread's work is over.
    virtual void dropReferences() {}

private:
    Kind objectKind;
};

/// The heap form of a string longer than Value::inlineCapacity.
class LongString final : public Object {
public:
    /// This many bytes past the end may be read, so that scanning needs no tail loop.
    static constexpr std::size_t padding = 64;

    static LongString &create(std::string_view text);
    static void operator delete(void *memory) { ::operator delete(memory); }
    static void *operator new(std::size_t size) = delete;

    std::string_view text() const { return {reinterpret_cast<const char *>(this + 1), size}; }
    bool isAscii() const { return ascii; }

private:
    LongString(std::size_t size, bool ascii) : Object(Kind::String), ascii(ascii), size(size) {}

    bool ascii;
    std::size_t size;
};

/// A position in a sequence, used up as it is read.
class Iterator : public Object {
public:
    virtual bool next(Value &item) = 0;
    Ref<Iterator> iterate() override { return Ref<Iterator>(*this); }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
};

/// An iterator from a `bool(Value &)` function. Without a type it has the language's plain iterator type.
template <class Next>
Ref<Iterator> makeIterator(Next next, const Type *type = nullptr) {
    class Adapter final : public Iterator {
    public:
        Adapter(Next next, const Type *type) : advance(std::move(next)), ownType(type) {}
        bool next(Value &item) override { return advance(item); }
        const Type *type() const override { return ownType; }

    private:
        Next advance;
        const Type *ownType;
    };
    return make<Adapter>(std::move(next), type);
}

/// Calls any value, raising a TypeError if it is not a function.
Value callValue(const Value &callee, Arguments arguments);

template <std::convertible_to<Value>... Values>
Value callWith(const Value &callee, Values &&...values) {
    const std::array<Value, sizeof...(Values)> positional{Value(std::forward<Values>(values))...};
    return callValue(callee, {.positional = positional});
}

inline Value::Value(const Object &object)
    : words{std::bit_cast<std::uintptr_t>(static_cast<const Counted *>(&object)), tagWord(object.kind())} {
    object.retain();
}

inline Object &Value::object() const {
    return *static_cast<Object *>(counted());
}

inline std::string_view Value::asString() const & {
    if (isInlineString()) {
        return {reinterpret_cast<const char *>(words.data()), tag()};
    }
    if (!is(Kind::String)) {
        refuseAsString();
    }
    return as<LongString>().text();
}

} // namespace stagelight
