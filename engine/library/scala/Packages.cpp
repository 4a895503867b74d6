// Which package holds what, and the names that every program has.

#include "engine/library/ModuleNames.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Strings.h"
#include "engine/value/Text.h"

#include <algorithm>
#include <mutex>

namespace stagelight::scalalib {
namespace {

void addAllOf(Module &package, std::string_view other) {
    for (const KeyTable::Entry &member : scalaPackage(other).as<Module>().members) {
        package.add(member.key.asString(), member.value);
    }
}

/// require, assert and assume, told apart by name.
Value checkCondition(Call &call) {
    if (scala().test(call[0])) {
        return Value::unit();
    }
    const std::string_view name = call.native.spec.name;
    const std::string what = name == "require"  ? "requirement"
                             : name == "assert" ? "assertion"
                                                : "assumption";
    throwJava(name == "require" ? "IllegalArgumentException" : "AssertionError",
              what + " failed" + (call.has(1) ? ": " + textOf(force(call[1])) : ""));
}

Value programArguments(Call & /*call*/) {
    const std::vector<std::string> &given = Runtime::current().settings.arguments;
    std::vector<Value> arguments(given.size());
    std::ranges::transform(given, arguments.begin(),
                           [](const std::string &argument) { return Value::string(repairUtf8(argument)); });
    return makeScalaArray(std::move(arguments));
}

Value findImplicitly(Call &call) {
    const TypeArgument *type = typeArgument(call.valueOr(0, {}));
    if (!type || (type->written.simpleName() != "Ordering" && type->written.simpleName() != "Numeric")) {
        unsupported("implicitly, for anything but an Ordering or a Numeric");
    }
    return scalaMember(predefined(type->written.simpleName()), "apply");
}

Value classOfType(Call &call) {
    const TypeArgument *type = typeArgument(call.valueOr(0, {}));
    return classNamed(type ? type->written.simpleName() : "Nothing");
}

void addBigNumbers(Module &package) {
    package.add("BigInt", bigIntCompanion());
    package.add("BigDecimal", bigDecimalCompanion());
    package.add("Ordering", orderingCompanion());
    package.add("Numeric", numericCompanion());
}

void addJavaLang(Module &package) {
    for (const std::string_view name : {"Integer", "Long", "Double", "Float", "Short", "Byte", "Character"}) {
        package.add(name, primitiveCompanion(name));
    }
    Module &maths = libraryModule("Math");
    addMaths(maths);
    package.add("Math", Value(maths));
    package.add("String", stringCompanion());
    package.add("StringBuilder", stringBuilderClass());
    package.add("StringBuffer", stringBuilderClass());
    package.add("System", systemObject());
    package.add("Thread", threadObject());
}

void addScala(Module &package) {
    addAllOf(package, "java.lang");
    addCompanions(package, Companions::Predefined);
    addBigNumbers(package);
    addPrinting(package);
    package.addFunctions({
        method("require", "requirement, =>message?", checkCondition),
        method("assert", "assertion, =>message?", checkCondition),
        method("assume", "assumption, =>message?", checkCondition),
        method("identity", "x", [](Call &call) { return call[0]; }),
        method("implicitly", "*, types?", findImplicitly),
        method("classOf", "*, types?", classOfType),
        method("???", "",
               [](Call &) -> Value {
                   fail("scala.NotImplementedError", "an implementation is missing",
                        "Replace ??? with code.");
               }),
        method("args", "", programArguments),
        method("Tuple2", "_1, _2", [](Call &call) { return makeTuple(call[0], call[1]); }),
        method("Tuple3", "_1, _2, _3", [](Call &call) { return makeTuple(call[0], call[1], call[2]); }),
    });
    addAliases(package.members, {{"locally", "identity"}});
    Type &symbol = asCaseClass(libraryType("Symbol", {}), {"name"});
    Module &console = libraryModule("Console");
    addPrinting(console);
    console.add("out", consoleWriter(false));
    console.add("err", consoleWriter(true));
    console.hasEffects = true;
    using Member = std::pair<std::string_view, Value>;
    for (const auto &[name, value] : std::initializer_list<Member>{
             {"Int", primitiveCompanion("Int")},
             {"Char", primitiveCompanion("Char")},
             {"Option", optionCompanion()},
             {"Some", Value(someType())},
             {"None", scalaNone()},
             {"Either", outcomeNamed("Either")},
             {"Left", outcomeNamed("Left")},
             {"Right", outcomeNamed("Right")},
             {"Symbol", Value(symbol)},
             {"Console", Value(console)},
             {"math", scalaPackage("scala.math")},
             {"sys", scalaPackage("scala.sys")},
             {"NoSuchElementException", Value(*knownException("NoSuchElementException"))}}) {
        package.add(name, value);
    }
}

void addScalaUtil(Module &package) {
    for (const std::string_view name : {"Try", "Success", "Failure", "Either", "Left", "Right"}) {
        package.add(name, outcomeNamed(name));
    }
    package.add("Random", randomObject());
    package.add("Sorting", Value(libraryModule("Sorting", {
                                                              method("quickSort", "a; ord?",
                                                                     [](Call &call) {
                                                                         scalaCall(call[0], "sortInPlace",
                                                                                   call.valueOr(1, {}));
                                                                         return Value::unit();
                                                                     }),
                                                          })));
}

void addJavaUtil(Module &package) {
    package.add("Random", randomObject());
    Module &locale = libraryModule("Locale");
    for (const std::string_view name : {"US", "UK", "ENGLISH", "ROOT"}) {
        locale.add(name, makeTuple());
    }
    package.add("Locale", Value(locale));
    addDates(package);
}

struct PackageRecipe {
    std::string_view name;
    void (*fill)(Module &);
};

constexpr auto packageRecipes = std::to_array<PackageRecipe>({
    {"scala", addScala},
    {"scala.math",
     [](Module &package) {
         addMaths(package);
         addBigNumbers(package);
     }},
    {"scala.sys", addSys},
    {"scala.io", addScalaIo},
    {"scala.util", addScalaUtil},
    {"scala.util.control", addControl},
    {"scala.util.matching", [](Module &package) { package.add("Regex", regexCompanion()); }},
    {"scala.collection", [](Module &package) { addAllOf(package, "scala.collection.immutable"); }},
    {"scala.collection.immutable", [](Module &package) { addCompanions(package, Companions::Immutable); }},
    {"scala.collection.mutable",
     [](Module &package) {
         addCompanions(package, Companions::Mutable);
         package.add("StringBuilder", stringBuilderClass());
     }},
    {"java", nullptr},
    {"java.lang", addJavaLang},
    {"java.io", addJavaIo},
    {"java.math", [](Module &package) { package.add("RoundingMode", roundingModes()); }},
    {"java.nio", nullptr},
    {"java.nio.charset", addCharsets},
    {"java.text",
     [](Module &package) {
         addDates(package);
         package.add("DecimalFormat", decimalFormatClass());
     }},
    {"java.time", addDates},
    {"java.time.format", addDates},
    {"java.time.temporal", addDates},
    {"java.util", addJavaUtil},
    {"java.util.regex", [](Module &package) { package.add("Pattern", patternCompanion()); }},
});

} // namespace

Value predefined(std::string_view name) {
    static const Value package = scalaPackage("scala");
    return package.object().attribute(Value::string(name));
}

} // namespace stagelight::scalalib

namespace stagelight {

std::vector<std::string_view> scalaPackageNames() {
    std::vector<std::string_view> names(scalalib::packageRecipes.size());
    std::ranges::transform(scalalib::packageRecipes, names.begin(), &scalalib::PackageRecipe::name);
    return names;
}

Value scalaPackage(std::string_view dottedName) {
    using scalalib::packageRecipes;
    static std::array<std::once_flag, packageRecipes.size()> once;
    static std::array<const Module *, packageRecipes.size()> packages{};
    const std::size_t index = std::ranges::find(packageRecipes, dottedName, &scalalib::PackageRecipe::name) -
                              packageRecipes.begin();
    if (index == packageRecipes.size()) {
        return {};
    }
    std::call_once(once[index], [&] {
        Module &package = Module::define(std::string(dottedName));
        scalalib::addExceptions(package);
        if (packageRecipes[index].fill) {
            packageRecipes[index].fill(package);
        }
        packages[index] = &package;
    });
    return Value(*packages[index]);
}

} // namespace stagelight
