#include "engine/eval/Code.h"

namespace stagelight {

const Column &Expr::evaluateBatch(BatchFrame &batch, Column &scratch) const {
    if (batch.input.isTuples() && batch.rows.empty()) {
        batch.rows = std::move(Column(batch.input).flatten());
    }
    const std::vector<Value> &rows = batch.input.isTuples() ? batch.rows : batch.input.values;
    scratch.values.resize(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        batch.frame.slots[0] = rows[row];
        scratch.values[row] = evaluate(batch.frame);
    }
    return scratch;
}

ModuleCode::~ModuleCode() {
    functions.clear();
    // One may hold those that were shared before it.
    for (; !literals.empty(); literals.pop_back()) {
        delete literals.back();
    }
}

int ModuleCode::slotOf(std::string_view name) const {
    const auto found = globalSlots.find(name);
    return found == globalSlots.end() ? -1 : found->second;
}

Value ModuleCode::share(Value literal) {
    if (literal.isObject() && !literal.object().isImmortal()) {
        literal.object().makeImmortal();
        literals.push_back(&literal.object());
    }
    return literal;
}

void runModule(const Ref<Globals> &globals) {
    Runtime::current().adopt(globals);
    make<Function>(globals->code.functions.front(), globals)->call({});
}

} // namespace stagelight
