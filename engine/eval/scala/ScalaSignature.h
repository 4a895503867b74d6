#pragma once

#include "engine/eval/Code.h"
#include "engine/eval/Native.h"

namespace stagelight {

/// The parameters of a Scala function. All the lists of a def are flattened into one row of slots, where an
/// argument that is left out is Unbound, and the function itself fills in its default.
class ScalaSignature final : public Signature {
public:
    enum class Form : std::uint8_t {
        Def,
        Lambda,
        /// `{ case ... }`: one parameter, which several arguments fill as a tuple.
        TotalCases,
        /// The same, with a CaseQuery in slot 1.
        PartialCases,
    };

    ScalaSignature(Form form, std::string name) : form(form), name(std::move(name)) {}
    /// Null unless the value is a function of the program.
    static const ScalaSignature *of(const Value &function);

    void add(const ast::Parameter &parameter, std::string_view typeName);
    void addSelf();
    void bind(Arguments arguments, std::span<Value> slots) const override;

    const Form form;
    const std::string name;
    std::vector<Native::Parameter> parameters;
    std::vector<std::string> typeNames; ///< Simple names, by parameter; empty where none is declared.
    int lists = 1;
    int implicitList = -1;
    int repeated = -1; ///< The position of a parameter such as `xs: Int*`.
    bool hasSelf = false;
    bool isPlain = true; ///< No parameter is implicit, repeated or by name.

private:
    std::deque<std::string> names;
};

/// What is asked of a `{ case ... }` function besides calling it. Without a case it then gives Unbound.
enum class CaseQuery : std::uint8_t { ApplyIfDefined, IsDefined };
Value queryCases(const Value &function, const Value &argument, CaseQuery query);

} // namespace stagelight
