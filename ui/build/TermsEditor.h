#pragma once

#include "engine/trace/Table.h"
#include "ui/build/FieldEditor.h"

class QLineEdit;
class QToolButton;
class QVBoxLayout;

namespace stagelight {

class Picker;

/// Edits a condition, an order, aggregates, a formula or a join's keys, as a line of pickers for each term.
/// A term that somebody wrote by hand is a line of code.
class TermsEditor : public FieldEditor {
    Q_OBJECT

public:
    TermsEditor(const pipeline::Parameter &parameter, const QString &name);

    pipeline::Field field() const override;
    void setField(const pipeline::Field &field) override;
    void setTables(const trace::Table &input, const trace::Table *second) override;

private:
    struct Line {
        QWidget *box = nullptr;
        Picker *column = nullptr;
        Picker *form = nullptr;
        Picker *operand = nullptr;
        QLineEdit *text = nullptr; ///< An aggregate's name, or the code.
        QToolButton *remover = nullptr;
    };

    bool takesSeveral() const;
    void addLine();
    void showTerms();
    void showTerm(const Line &line, const pipeline::Term &term) const;
    void readLine(std::size_t index);
    void addTerm();
    void finish();
    void chainTabOrder();

    const pipeline::Parameter &parameter;
    QString name;
    trace::Table table;
    trace::Table secondTable;
    std::vector<pipeline::Term> terms;
    std::vector<Line> lines;
    QVBoxLayout *stack;
    QToolButton *adder;
    Picker *conjunction;
};

} // namespace stagelight
