#pragma once

#include "engine/eval/Code.h"

namespace stagelight {

/// Resolves names to slots, captures and globals while a module is compiled, and notes what each function
/// uses and whether it has effects. It starts inside the module's top level.
class Scopes {
public:
    Scopes(ModuleCode &module, const Language &language);

    /// Opens a function and its first block. Declare its parameters next, in order.
    Code &openFunction(std::string name);
    void addParameter(const std::string &name, ast::Parameter::Kind kind = ast::Parameter::Kind::Ordinary);
    /// Also closes the top level, last of all.
    void closeFunction();
    Code &function() const { return *open.back().code; }

    /// A block's variables live in the frame of the function around it. Inner functions cannot see those of
    /// a private block, such as the body of a Python class.
    void openBlock(bool isPrivate = false);
    void closeBlock();

    /// A new variable in the innermost block, hiding any earlier one of that name.
    Reference declare(const std::string &name);
    /// Makes the name mean the global, in the innermost block.
    void declareGlobal(const std::string &name);
    bool isDeclaredInBlock(const std::string &name) const;
    /// A slot without a name.
    Reference temporary();
    /// A name that no open block declares is a global.
    Reference resolve(const std::string &name);

    /// Notes an assignment. `isFresh` says that the value is a newly made object.
    void noteStore(const Reference &reference, bool isFresh);
    /// Notes that the object in a variable is changed or called; pass nothing for any other expression's.
    void noteReliance(const std::optional<Reference> &reference);
    int nextYield() { return ++open.back().yields; }

private:
    struct Block {
        std::map<std::string, Variable *> names; ///< Null for a global.
        bool isPrivate = false;
    };
    struct OpenFunction {
        Code *code = nullptr;
        std::vector<Block> blocks;
        std::vector<const Variable *> reliedOn;
        int yields = 0;
    };

    Reference global(const std::string &name);
    Reference reach(Variable &variable, std::size_t owner);

    ModuleCode &module;
    const Language &language;
    std::vector<OpenFunction> open;
};

} // namespace stagelight
