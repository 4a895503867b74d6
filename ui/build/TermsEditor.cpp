#include "ui/build/TermsEditor.h"

#include "engine/pipeline/Suggestions.h"
#include "engine/pipeline/TermForms.h"
#include "ui/build/BlockFacts.h"
#include "ui/build/Picker.h"
#include "ui/theme/Appearance.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QToolButton>

namespace stagelight {
namespace {

using TermKind = pipeline::Parameter::Kind;

constexpr auto conjunctions =
    std::to_array<pipeline::Choice>({{"", "all must hold"}, {"any", "one is enough"}});

QToolButton *quietButton(const QString &text, const QString &name) {
    auto *button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(name);
    setRole(button, "quiet");
    return button;
}

} // namespace

TermsEditor::TermsEditor(const pipeline::Parameter &parameter, const QString &name)
    : parameter(parameter), name(name), stack(new QVBoxLayout(this)),
      adder(quietButton(tr("+ Add"), tr("%1: add").arg(name))),
      conjunction(new Picker(tr("%1: how many must hold").arg(name))) {
    stack->setContentsMargins(0, 0, 0, 0);
    stack->setSpacing(4);
    auto *footer = new QHBoxLayout;
    stack->addLayout(footer);
    footer->addWidget(adder);
    footer->addStretch();
    footer->addWidget(conjunction);
    conjunction->offer(conjunctions);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(adder, &QToolButton::clicked, this, &TermsEditor::addTerm);
    connect(conjunction, &QComboBox::activated, this, &TermsEditor::finish);
    showTerms();
}

bool TermsEditor::takesSeveral() const {
    return parameter.takesRest() || parameter.kind == TermKind::Condition ||
           parameter.kind == TermKind::JoinKeys;
}

pipeline::Field TermsEditor::field() const {
    return {.value = terms.size() > 1 ? conjunction->value() : "", .terms = terms};
}

void TermsEditor::setField(const pipeline::Field &field) {
    terms = field.terms;
    conjunction->choose(field.value);
    showTerms();
}

void TermsEditor::setTables(const trace::Table &input, const trace::Table *second) {
    table = input;
    secondTable = second ? *second : input;
    showTerms();
}

void TermsEditor::addLine() {
    const std::size_t index = lines.size();
    const auto named = [&](const QString &part) {
        return tr("%1: %2 %3").arg(name, part, QString::number(index + 1));
    };
    const Line line{.box = new QWidget,
                    .column = new Picker(named(tr("column"))),
                    .form = new Picker(named(tr("operation"))),
                    .operand = new Picker(named(tr("value"))),
                    .text = new QLineEdit,
                    .remover = quietButton("✕", named(tr("remove")))};
    std::vector<pipeline::Choice> forms;
    for (const pipeline::TermForm &form : pipeline::termForms(parameter.kind)) {
        forms.push_back({form.name, form.label});
    }
    line.form->offer(forms);
    line.operand->setEditable(parameter.kind != TermKind::JoinKeys);
    line.text->setAccessibleName(named(tr("text")));
    line.text->setPlaceholderText(tr("its name"));
    line.text->setFont(codeFont(12));
    line.text->setMinimumWidth(76);
    line.text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto *row = new QHBoxLayout(line.box);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    const bool formComesFirst =
        parameter.kind == TermKind::Aggregates || parameter.kind == TermKind::WindowFunction;
    for (Picker *picker :
         {formComesFirst ? line.form : line.column, formComesFirst ? line.column : line.form, line.operand}) {
        row->addWidget(picker);
        connect(picker, &QComboBox::activated, this, [this, index] {
            readLine(index);
            finish();
        });
    }
    row->addWidget(line.text, 1);
    row->addWidget(line.remover);
    stack->insertWidget(static_cast<int>(index), line.box);
    // The form's tab order follows the order of children, and these two come after every line.
    adder->raise();
    conjunction->raise();

    if (line.operand->isEditable()) {
        line.operand->setCompleter(nullptr);
        line.operand->setInsertPolicy(QComboBox::NoInsert);
        line.operand->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }
    for (QLineEdit *typed : {line.text, line.operand->lineEdit()}) {
        if (typed) {
            connect(typed, &QLineEdit::textEdited, this, [this, index] {
                readLine(index);
                emit edited();
            });
            connect(typed, &QLineEdit::editingFinished, this, &FieldEditor::finished);
        }
    }
    connect(line.remover, &QToolButton::clicked, this, [this, index] {
        terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(index));
        adder->setFocus();
        finish();
    });
    lines.push_back(line);
    chainTabOrder();
}

/// Lines are kept and used again, so that the one being typed in keeps the focus.
void TermsEditor::showTerms() {
    while (lines.size() < terms.size()) {
        addLine();
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (i < terms.size()) {
            showTerm(lines[i], terms[i]);
        }
        lines[i].box->setVisible(i < terms.size());
    }
    adder->setVisible(takesSeveral() || terms.empty());
    conjunction->setVisible(parameter.kind == TermKind::Condition && terms.size() > 1);
    const auto firstControl = [&]() -> QWidget * {
        const Line &line = lines.front();
        return terms.front().form.empty() ? static_cast<QWidget *>(line.text)
               : line.column->isHidden()  ? line.form
                                          : line.column;
    };
    setFocusProxy(terms.empty() ? adder : firstControl());
}

void TermsEditor::showTerm(const Line &line, const pipeline::Term &term) const {
    const pipeline::TermForm *form = pipeline::termForm(parameter.kind, term.form);
    const bool isKey = parameter.kind == TermKind::JoinKeys;
    line.column->setVisible(form && form->hasColumn());
    line.form->setVisible(form && !form->label.empty());
    line.form->setEnabled(!isKey);
    line.operand->setVisible(form && form->hasOperand());
    line.text->setVisible(!form || parameter.kind == TermKind::Aggregates);
    line.remover->setVisible(terms.size() > 1 || !parameter.unset.empty());
    if (const QString text = toQString(form ? term.alias : term.code); line.text->text() != text) {
        line.text->setText(text);
        line.text->setCursorPosition(0);
    }
    if (!form) {
        return;
    }
    line.column->offer(table.columns);
    if (form->hasColumn()) {
        line.column->choose(term.column);
    }
    line.form->choose(term.form);
    line.operand->offer(isKey                                   ? secondTable.columns
                        : form->takesColumnAsOperand()          ? table.columns
                        : parameter.kind == TermKind::Condition ? pipeline::valuesIn(table, term.column)
                                                                : std::vector<std::string>{"0", "1", "2"});
    line.operand->choose(term.operand);
}

void TermsEditor::readLine(std::size_t index) {
    const Line &line = lines[index];
    pipeline::Term &term = terms.at(index);
    if (term.form.empty()) {
        term.code = line.text->text().toStdString();
        return;
    }
    pipeline::Term picked{.form = pipeline::termForm(parameter.kind, line.form->value())->name,
                          .column = line.column->value(),
                          .operand = line.operand->value(),
                          .alias = line.text->text().toStdString()};
    term = pipeline::changedTerm(parameter.kind, term, std::move(picked), table);
}

void TermsEditor::addTerm() {
    terms.push_back(parameter.kind == TermKind::JoinKeys ? pipeline::likelyKey(table, secondTable, terms)
                                                         : pipeline::nextTerm(parameter.kind, table, terms));
    finish();
}

void TermsEditor::finish() {
    showTerms();
    emit edited();
    emit finished();
}

/// A new line would otherwise come last in the window's tab order.
void TermsEditor::chainTabOrder() {
    if (!isVisible()) {
        return;
    }
    QWidget *previous = lines.size() > 1 ? lines[lines.size() - 2].remover : adder->previousInFocusChain();
    const QLayout &row = *lines.back().box->layout();
    for (int i = 0; i < row.count(); ++i) {
        setTabOrder(previous, row.itemAt(i)->widget());
        previous = row.itemAt(i)->widget();
    }
}

} // namespace stagelight
