#pragma once

#include "engine/library/python/Objects.h"

/// How the functions of pandas, NumPy, matplotlib and seaborn are declared. Each real one takes far more
/// arguments than ours, so an argument that is passed and never read stops the program as unsupported.
namespace stagelight::plotting {

/// The arguments of one call, by name. A name may have aliases after it: "color c".
class Given {
public:
    Given(std::string_view function, std::string_view positionalNames, Value self, Arguments arguments);

    /// Unbound if it was left out or is None.
    Value operator[](std::string_view names);
    /// Unbound only if it was left out.
    Value raw(std::string_view names);
    bool has(std::string_view names) { return (*this)[names].isBound(); }
    /// Raises a TypeError if it was left out.
    Value required(std::string_view names);
    bool flag(std::string_view names, bool otherwise = false);
    std::optional<double> number(std::string_view names);
    std::int64_t integer(std::string_view names, std::int64_t otherwise);
    /// Any value, as `str` gives it.
    std::string text(std::string_view names, std::string_view otherwise = {});
    /// Stops unless it was left out or prints as one of `known`, the first of which it then gives.
    std::string choice(std::string_view names, std::string_view known);
    /// The positional arguments beyond those that have names.
    std::vector<Value> takeRest() { return std::exchange(rest, {}); }
    /// All that have not been read.
    std::vector<Keyword> takeKeywords();
    /// Stops at any that has not been read, other than those in `passedOver`.
    void finish(std::string_view passedOver = {}) const;
    [[noreturn]] void refuse(std::string_view name, std::string hint = {}) const;

    const std::string_view function;
    Value self;

private:
    struct Named {
        Keyword argument;
        bool isRead = false;
    };

    std::vector<Named> named;
    std::vector<Value> rest;
};

struct Routine {
    std::string_view name; ///< Several, with spaces between, if it has several.
    /// The names of the arguments that may be passed by position, or `attribute`.
    std::string_view positional;
    Value (*invoke)(Given &) = nullptr;

    /// It is called by reading it.
    static constexpr std::string_view attribute = ".";
};

using Routines = std::initializer_list<Routine>;

/// Arguments that change only how a drawing looks.
extern const std::string_view cosmeticArguments;

/// A type with methods. Whatever member it lacks counts as Stagelight's gap, not the program's mistake.
Type &routineType(std::string_view name, const Type *parent = nullptr);
const Type &routineType(std::string_view name, Routines routines, std::string_view passedOver = {});
void addRoutines(Type &type, Routines routines, std::string_view passedOver = {});
/// For a module's functions. If there is a `subject`, each gets its result as `self`.
void addRoutines(KeyTable &members, Routines routines, std::string_view passedOver = {},
                 Value (*subject)() = nullptr);
/// One function by itself, such as a type's constructor.
Value asFunction(const Routine &routine);
/// Offers a type's method as a function that acts on what `subject` gives.
Value asFunctionOf(const Type &type, std::string_view method, Value (*subject)());
/// For a call that changes only how a drawing looks, in a way that Stagelight's own style decides.
Value passOver(Given &given);

[[noreturn]] void lacksMember(const Type &type, std::string_view member);
/// Raises a TypeError unless it is a number.
double toNumber(const Value &value, std::string_view what);
/// A collection's items, or else the value alone.
std::vector<Value> oneOrMany(const Value &value);

} // namespace stagelight::plotting
