#pragma once

#include "engine/syntax/Walk.h"

#include <map>
#include <optional>

namespace stagelight::submit {

/// Works out strings that are the same in every run: literals, the program's arguments, variables that are
/// set only once, and those joined together. It refers to the tree.
class Constants {
public:
    Constants(const ast::Body &program, std::vector<std::string> arguments);

    std::optional<std::string> textOf(const ast::Expression &expression) const;

private:
    std::optional<std::string> evaluate(const ast::Expression &expression, int &budget) const;
    std::optional<std::string> joined(const std::vector<const ast::Expression *> &parts,
                                      std::string_view between, int &budget) const;
    std::optional<std::string> argumentAt(const ast::Expression &index, int first) const;
    void noteBindings(const ast::Statement &statement);
    void noteBindings(const ast::Expression &expression);
    void noteVarying(const ast::Expression &target);
    void noteVarying(const std::vector<ast::Parameter> &parameters);

    std::vector<std::string> arguments;
    std::map<std::string, const ast::Expression *> values; ///< Null for a name that is bound more than once.
};

} // namespace stagelight::submit
