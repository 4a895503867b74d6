#include "engine/library/python/Builtins.h"

#include "engine/library/IntegerLimit.h"
#include "engine/library/NumberText.h"
#include "engine/library/Unicode.h"
#include "engine/library/python/BigInt.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Formatting.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Streams.h"
#include "engine/library/python/Strings.h"
#include "engine/library/python/modules/Contextlib.h"

#include <cmath>

namespace stagelight::py {
namespace {

Value printValues(Call &call) {
    std::string line;
    for (const Value &value : call.rest) {
        line.append(&value == call.rest.data() ? "" : textOr(call, 0, " ")).append(str(value));
    }
    line += textOr(call, 1, "\n");
    if (call.given(2)) {
        invoke("write", {call[2], Value::string(line)});
    } else {
        printOutput(line);
    }
    return Value::none();
}

Value readInput(Call &call) {
    const Console &console = Runtime::current().console;
    if (call.has(0)) {
        console.output(str(call[0]));
    }
    const std::optional<std::string> line = console.readLine();
    if (!line) {
        fail("EOFError", "EOF when reading a line", "The program asked for input, and there is none left.");
    }
    return Value::string(repairUtf8(*line));
}

Value codeOfCharacter(Call &call) {
    if (!call[0].isString() && !bytesOf(call[0])) {
        fail("TypeError",
             fmt::format("ord() expected string of length 1, but {} found", shownTypeName(call[0])));
    }
    if (lengthOf(call[0]) != 1) {
        fail("TypeError",
             fmt::format("ord() expected a character, but string of length {} found", lengthOf(call[0])));
    }
    std::string_view text = call[0].isString() ? call.text(0) : "";
    return text.empty() ? getItem(call[0], Value::integer(0)) : Value::integer(takeCodePoint(text));
}

Value powerOf(Call &call) {
    if (!call.given(2)) {
        return arithmetic(BinaryOperator::Power, call[0], call[1]);
    }
    if (!isInt(call[0]) || !isInt(call[1]) || !isInt(call[2])) {
        fail("TypeError", "pow() 3rd argument not allowed unless all arguments are integers");
    }
    const mpz_class base = toMpz(call[0]);
    const mpz_class exponent = toMpz(call[1]);
    const mpz_class modulus = toMpz(call[2]);
    if (modulus == 0 || (exponent < 0 && gcd(base, modulus) != 1)) {
        fail("ValueError", modulus == 0 ? "pow() 3rd argument cannot be 0"
                                        : "base is not invertible for the given modulus");
    }
    checkIntegerBits(static_cast<double>(bitLength(exponent)) * static_cast<double>(bitLength(modulus)) / 16);
    mpz_class result;
    mpz_powm(result.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), modulus.get_mpz_t());
    return arithmetic(BinaryOperator::Modulo, fromMpz(result), call[2]);
}

Value roundInteger(const Value &integer, std::int64_t digits) {
    const mpz_class number = toMpz(integer);
    if (digits >= 0 || std::cmp_less(bitLength(number), -(digits + 1))) {
        return fromMpz(digits >= 0 ? number : 0);
    }
    const mpz_class unit =
        toMpz(arithmetic(BinaryOperator::Power, Value::integer(10), Value::integer(-digits)));
    const mpz_class units = abs(number) / unit;
    const int half = cmp(abs(number) % unit * 2, unit);
    return fromMpz((units + (half > 0 || (half == 0 && units % 2 == 1) ? 1 : 0)) * unit * sgn(number));
}

template <char Code>
Value inBase(Call &call) {
    return Value::string(formatInteger(isInt(call[0]) ? call[0] : Value::integer(toIndex(call[0])),
                                       {.isAlternate = true, .type = Code}));
}

template <char Conversion>
Value convertedToText(Call &call) {
    return Value::string(convertToText(call[0], Conversion));
}

const Value &attributeName(const Call &call) {
    call.text(1);
    return call[1];
}

Value leave(Call &call) {
    exitProgram(call.valueOr(0, Value::none()));
}

void addValueBuiltins(Module &module) {
    module.addFunctions({
        withEffects({"print", "*values, sep?, end?, file?, flush?", "Writes values on one line.",
                     "print(word, count)", printValues}),
        withEffects({"input", "prompt?", "Reads a line that the user types.", "", readInput}),
        withEffects({"exit", "code?", "Ends the program.", "", leave}),
        withEffects({"quit", "code?", "Ends the program.", "", leave}),
        {"len", "object", "How many items or characters it has.", "len(words)",
         [](Call &call) { return Value::integer(lengthOf(call[0])); }},
        {"repr", "object", "A value as it would be written in a program.", "", convertedToText<'r'>},
        {"ascii", "object", "Like repr, with escapes for what is not ASCII.", "", convertedToText<'a'>},
        {"format", "value, format_spec?", "A value as text, laid out by a specification.",
         "format(mean, '.2f')",
         [](Call &call) { return Value::string(formatValue(call[0], 0, textOr(call, 1, ""))); }},
        {"abs", "x", "A number without its sign.", "", [](Call &call) { return absolute(call[0]); }},
        {"round", "number, ndigits?", "Rounds to some decimals; a half goes to the even side.",
         "round(mean, 2)", [](Call &call) { return roundNumber(call[0], call.valueOr(1, Value::none())); }},
        {"pow", "base, exp, mod?", "A number to a power, or that power's remainder.", "", powerOf},
        {"divmod", "x, y", "The whole quotient and the remainder.", "",
         [](Call &call) {
             Value quotient = arithmetic(BinaryOperator::FloorDivide, call[0], call[1]);
             return makeTuple(std::move(quotient), arithmetic(BinaryOperator::Modulo, call[0], call[1]));
         }},
        {"bin", "x", "An integer in binary.", "", inBase<'b'>},
        {"oct", "x", "An integer in octal.", "", inBase<'o'>},
        {"hex", "x", "An integer in hexadecimal.", "", inBase<'x'>},
        {"chr", "i", "The character with this number.", "",
         [](Call &call) { return Value::string(characterText(checkedCodePoint(toIndex(call[0])))); }},
        {"ord", "c", "A character's number.", "", codeOfCharacter},
        {"hash", "object", "The number by which sets and partitioners place a value.", "",
         [](Call &call) { return Value::integer(hashOf(call[0])); }},
        {"id", "object", "A number that tells this object from every other.", "",
         [](Call &call) {
             return sizeValue(call[0].isObject() ? call[0].bits()[0]
                                                 : mixHash(call[0].bits()[0], call[0].bits()[1]) >> 8);
         }},
    });
}

void addReflectionBuiltins(Module &module) {
    module.addFunctions({
        {"isinstance", "object, classes", "Whether a value is of a class, or of any in a tuple.",
         "isinstance(x, str)",
         [](Call &call) { return Value::boolean(isSubclass(typeOf(call[0]), call[1])); }},
        {"issubclass", "cls, classes", "Whether a class derives from another.", "",
         [](Call &call) { return Value::boolean(isSubclass(call.object<Type>(0, "a class"), call[1])); }},
        {"callable", "object", "Whether it can be called.", "",
         [](Call &call) { return Value::boolean(isCallable(call[0])); }},
        {"getattr", "object, name, default?", "An attribute by its name.", "",
         [](Call &call) {
             const Value found = call.has(2) ? optionalAttribute(call[0], attributeName(call))
                                             : attributeOf(call[0], call.text(1));
             return found.isBound() ? found : call[2];
         }},
        {"hasattr", "object, name", "Whether it has an attribute of this name.", "",
         [](Call &call) {
             return Value::boolean(optionalAttribute(call[0], attributeName(call)).isBound());
         }},
        withEffects({"setattr", "object, name, value", "Sets an attribute by its name.", "",
                     [](Call &call) {
                         assignAttribute(call[0], attributeName(call), call[2]);
                         return Value::none();
                     }}),
        withEffects({"delattr", "object, name", "Deletes an attribute by its name.", "",
                     [](Call &call) {
                         assignAttribute(call[0], attributeName(call), {});
                         return Value::none();
                     }}),
        {"vars", "object?", "An object's attributes as a dict.", "",
         [](Call &call) {
             if (!call.has(0)) {
                 unsupported("vars() without an argument");
             }
             return attributeOf(call[0], "__dict__");
         }},
    });
}

} // namespace

Value roundNumber(const Value &number, const Value &digits) {
    if (isInt(number)) {
        return roundInteger(number, digits.isNone() ? 0 : toIndex(digits));
    }
    if (!number.isReal()) {
        Value own =
            digits.isNone() ? callSpecial("__round__", {number}) : callSpecial("__round__", {number, digits});
        if (!own.isBound()) {
            fail("TypeError", fmt::format("type {} doesn't define __round__ method", shownTypeName(number)),
                 number.isString() ? "Convert the text with float(...)." : hintFor(number));
        }
        return own;
    }
    const double value = number.asReal();
    if (digits.isNone()) {
        return integerFromDouble(std::nearbyint(value));
    }
    const std::int64_t decimals = toIndex(digits);
    if (!std::isfinite(value) || decimals > 323) {
        return number;
    }
    const double rounded =
        decimals >= 0 ? *parseDouble(fixedDigits(value, static_cast<int>(decimals)))
                      : value - std::remainder(value, std::pow(10.0, -static_cast<double>(decimals)));
    return Value::real(std::copysign(rounded, value));
}

Module &builtinsModule() {
    static Module &module = []() -> Module & {
        Module &names = Module::define("builtins");
        addValueBuiltins(names);
        addReflectionBuiltins(names);
        addIterationBuiltins(names);
        names.addFunctions({openFunction()});
        for (const auto type : {pythonObjectType, typeType, boolType, intType, floatType, strType, bytesType,
                                tupleType, listType, dictType, setType, frozenSetType, rangeType, sliceType,
                                superType, propertyType, staticMethodType, classMethodType}) {
            names.add(type().name(), Value(type()));
        }
        names.add("NotImplemented", notImplemented());
        names.add("Ellipsis", ellipsis());
        names.add("__debug__", Value::boolean(true));
        return names;
    }();
    return module;
}

Value builtin(std::string_view name) {
    if (Value found = builtinsModule().attribute(Value::string(name)); found.isBound()) {
        return found;
    }
    const Type *exception = builtinException(name);
    return exception ? Value(*exception) : Value();
}

std::vector<std::string> builtinNames() {
    std::vector<std::string> names = builtinsModule().memberNames();
    for (std::string &name : builtinExceptionNames()) {
        names.push_back(std::move(name));
    }
    return names;
}

} // namespace stagelight::py
