#include "ui/build/Inspector.h"

#include "engine/pipeline/Offer.h"
#include "engine/pipeline/Program.h"
#include "ui/build/AdviceNote.h"
#include "ui/build/BuildModel.h"
#include "ui/build/FieldEditor.h"
#include "ui/build/PreviewTable.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Wheel.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace stagelight {
namespace {

QLayout *keyReminders() {
    const auto name = [](const QKeySequence &keys) { return keys.toString(QKeySequence::NativeText); };
    const std::pair<QString, QString> reminders[] = {
        {Inspector::tr("A to Z"), Inspector::tr("Add a block by its name")},
        {"↑  ↓", Inspector::tr("Select a block")},
        {name(Qt::ALT | Qt::Key_Up), Inspector::tr("Move it earlier")},
        {name(Qt::ALT | Qt::Key_Down), Inspector::tr("Move it later")},
        {name(Qt::CTRL | Qt::Key_D), Inspector::tr("Duplicate it")},
        {name(Qt::Key_Delete), Inspector::tr("Delete it")}};
    auto *table = new QFormLayout;
    table->setHorizontalSpacing(18);
    table->setVerticalSpacing(9);
    for (const auto &[keys, action] : reminders) {
        table->addRow(plainLabel(keys, "heading"), plainLabel(action, "note"));
    }
    return table;
}

} // namespace

Inspector::Inspector(BuildModel &model, QWidget *parent)
    : Card({}, parent), model(model), scroller(new QScrollArea), pause(new QTimer(this)) {
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFocusPolicy(Qt::NoFocus);
    body()->setContentsMargins(15, 0, 3, 8);
    body()->addWidget(scroller);

    pause->setSingleShot(true);
    pause->setInterval(600);
    connect(pause, &QTimer::timeout, this, &Inspector::commitTyped);
    connect(&model, &BuildModel::pipelineChanged, this, &Inspector::refresh);
    connect(&model, &BuildModel::selectionChanged, this, &Inspector::refresh);
    connect(&model, &BuildModel::factsChanged, this, &Inspector::refreshFacts);
    refresh();
}

void Inspector::focusFirstField() {
    if (secondInput) {
        secondInput->setFocus(Qt::TabFocusReason);
    } else if (!rows.empty()) {
        rows.front().editor->setFocus(Qt::TabFocusReason);
    }
}

void Inspector::focusName() {
    if (!rows.empty() && rows.back().parameter == nameRow) {
        rows.back().editor->setFocus(Qt::TabFocusReason);
        scroller->ensureWidgetVisible(rows.back().editor);
    }
}

QString Inspector::description() const {
    if (model.selected() < 0) {
        return model.isLive()
                   ? tr("Select a block, or a line of the program, to see what it does and to change it.")
                   : tr("Fix the mistake in the program below, and the blocks will follow again.");
    }
    const pipeline::Block &block = model.pipeline().blocks[model.selected()];
    if (block.type) {
        return toQString(describeType(*block.type));
    }
    if (block.kind == pipeline::Block::Kind::Part) {
        return tr("One of the RDDs that the split deals its records into. Blocks can be added after it.");
    }
    return block.kind == pipeline::Block::Kind::Code
               ? tr("Ordinary code, which is not a Spark call. Edit it in the program below.")
               : tr("Records that come from other code, such as a parameter or a function of the program.");
}

/// Equal for selections that need the same rows or, `withEditors`, the very same controls.
QString Inspector::formShape(bool withEditors) const {
    if (model.selected() < 0) {
        return model.isLive() ? "none" : "broken";
    }
    const pipeline::Block &block = model.pipeline().blocks[model.selected()];
    QString shape = QString::number(model.selected()) + (canName(block) ? " named" : "");
    shape += withEditors && block.showsTable() ? toQString(block.title) : QString();
    for (std::size_t i = 0; i < block.fields.size(); ++i) {
        const pipeline::Parameter &parameter = block.type->parameters[i];
        shape += toQString(parameter.label) + QString::number(static_cast<int>(parameter.kind));
        shape += withEditors && isEditedAsCode(parameter, block.fields[i]) ? " code" : " plain";
    }
    return shape;
}

void Inspector::refresh() {
    const pipeline::Block *block =
        model.selected() < 0 ? nullptr : &model.pipeline().blocks[model.selected()];
    // The field that is being typed in stays as it is, unless its block has come to take other arguments.
    if (committing && formShape(false) != builtRows) {
        rebuildAroundFocus();
    } else if (!committing && formShape(true) != builtShape) {
        buildForm();
    }
    setTitle(block ? toQString(block->title) : tr("No block selected"));
    setNote(block && block->type && block->title != block->type->operation
                ? toQString(block->type->spokenName())
                : "");
    descriptionLabel->setText(description());
    if (!block) {
        return;
    }
    for (Row &row : rows) {
        const pipeline::Field field = row.parameter == nameRow ? pipeline::Field{.value = block->resultName}
                                                               : block->fields.at(row.parameter);
        const pipeline::Field typed = row.editor->field();
        if (&row != committing && (!committing || !row.isDirty) &&
            (typed.value != field.value || typed.terms != field.terms)) {
            row.editor->setField(field);
            row.isDirty = false;
            complain(row, {});
        }
    }
    fillSecondInput();
    refreshFacts();
}

void Inspector::refreshFacts() {
    for (const Row &row : rows) {
        if (row.parameter == nameRow) {
            continue;
        }
        const pipeline::Block &block = model.pipeline().blocks[model.selected()];
        const pipeline::Parameter &parameter = block.type->parameters[row.parameter];
        const int partitions = model.facts().blocks[model.selected()].partitions;
        const bool knowsNumber = parameter.kind == pipeline::Parameter::Kind::Partitions && partitions > 0 &&
                                 !parameter.unset.empty() && block.fields[row.parameter].value.empty();
        const QString unset = toQString(parameter.unset);
        row.editor->setPlaceholder(knowsNumber ? tr("%1 (%2)").arg(unset).arg(partitions) : unset);
        const auto tableOf = [&](std::size_t input) {
            return input < block.inputs.size() ? model.facts().blocks[block.inputs[input].block].table
                                               : nullptr;
        };
        // Where the input is other code, the block's own columns are the best that is known.
        if (const trace::Table *input =
                tableOf(0) ? tableOf(0) : model.facts().blocks[model.selected()].table) {
            row.editor->setTables(*input, tableOf(1));
        }
    }
    refreshTable();
}

void Inspector::refreshTable() {
    if (!table) {
        return;
    }
    const BlockFacts &facts = model.facts().blocks[model.selected()];
    tableHeading->setText(facts.caption);
    table->setTable(facts.table, facts.tableRows);
    table->setFixedHeight(table->fullHeight());
    table->setVisible(facts.table != nullptr);
}

void Inspector::rebuildAroundFocus() {
    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    const QString label = std::exchange(committing, nullptr)->editor->focusProxy()->accessibleName();
    buildForm();
    if (hadFocus && !rows.empty()) {
        const auto same = std::ranges::find(
            rows, label, [](const Row &row) { return row.editor->focusProxy()->accessibleName(); });
        (same == rows.end() ? rows.front() : *same).editor->setFocus();
    }
}

void Inspector::buildForm() {
    builtRows = formShape(false);
    builtShape = formShape(true);
    pause->stop();
    // The old controls lose the focus as they go, which must not write to the new block.
    for (const Row &row : rows) {
        row.editor->disconnect(this);
    }
    rows.clear();
    secondInput = nullptr;
    table = nullptr;
    if (QWidget *old = scroller->takeWidget()) {
        old->deleteLater();
    }
    auto *form = new QWidget;
    auto *column = new QVBoxLayout(form);
    column->setContentsMargins(0, 0, 12, 6);
    column->setSpacing(5);
    scroller->setWidget(form);
    descriptionLabel = plainLabel({}, "description");
    descriptionLabel->setWordWrap(true);
    column->addWidget(descriptionLabel);
    column->addWidget(new AdviceNote(model));

    if (model.selected() >= 0) {
        const pipeline::Block &block = model.pipeline().blocks[model.selected()];
        for (int i = 0; i < std::ssize(block.fields); ++i) {
            const pipeline::Parameter &parameter = block.type->parameters[i];
            if (i == block.type->secondInput()) {
                addSecondInput(toQString(parameter.label));
            } else {
                addRow(i, parameter, isEditedAsCode(parameter, block.fields[i]), toQString(parameter.label));
                rows.back().editor->setField(block.fields[i]);
            }
        }
        if (canName(block)) {
            addRow(nameRow, {.kind = pipeline::Parameter::Kind::Text}, false, tr("Name the result"));
            rows.back().editor->setPlaceholder(tr("no name"));
        }
        if (block.showsTable()) {
            table = new PreviewTable;
            table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
            tableHeading = addHeading({}, table);
        }
    } else if (model.isLive()) {
        column->addSpacing(10);
        column->addLayout(keyReminders());
    }
    column->addStretch();
    // New controls would otherwise come last in the window's tab order.
    QWidget *previous = scroller;
    for (QWidget *control : form->findChildren<QWidget *>()) {
        if ((control->focusPolicy() & Qt::TabFocus) && !control->focusProxy() &&
            control->window() == window()) {
            setTabOrder(std::exchange(previous, control), control);
        }
    }
}

QLabel *Inspector::addHeading(const QString &text, QWidget *buddy) {
    auto *column = static_cast<QVBoxLayout *>(scroller->widget()->layout());
    QLabel *heading = plainLabel(text, "heading");
    heading->setBuddy(buddy);
    column->addSpacing(8);
    column->addWidget(heading);
    column->addWidget(buddy);
    return heading;
}

void Inspector::addRow(int parameter, const pipeline::Parameter &declared, bool isCode,
                       const QString &label) {
    const Row row{.parameter = parameter,
                  .editor = FieldEditor::create(declared, isCode, label),
                  .complaint = plainLabel({}, "error")};
    addHeading(label, row.editor);
    if (declared.kind == pipeline::Parameter::Kind::Path) {
        auto *choose = new QPushButton(tr("Choose…"));
        row.editor->layout()->addWidget(choose);
        connect(choose, &QPushButton::clicked, this, &Inspector::fileRequested);
    }
    row.complaint->setWordWrap(true);
    scroller->widget()->layout()->addWidget(row.complaint);
    row.complaint->hide();

    const std::size_t index = rows.size();
    rows.push_back(row);
    connect(row.editor, &FieldEditor::edited, this, [this, index] {
        rows[index].isDirty = true;
        pause->start();
    });
    connect(row.editor, &FieldEditor::finished, this, [this, index] { commit(rows[index], true); });
}

void Inspector::addSecondInput(const QString &label) {
    secondInput = new QComboBox;
    secondInput->setAccessibleName(label);
    letWheelPass(*secondInput);
    secondInput->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    addHeading(label, secondInput);
    connect(secondInput, &QComboBox::activated, this, [this] {
        model.wire(secondInput->currentData().toInt(), model.selected());
        fillSecondInput();
    });
}

void Inspector::fillSecondInput() {
    if (!secondInput) {
        return;
    }
    const pipeline::Pipeline &pipeline = model.pipeline();
    secondInput->clear();
    for (int i = 0; i < std::ssize(pipeline.blocks); ++i) {
        if (const pipeline::Block &block = pipeline.blocks[i]; canWire(pipeline, i, model.selected())) {
            const QString name =
                block.resultName.empty()
                    ? tr("line %1").arg(pipeline.program->source.locate(block.span.begin).line)
                    : toQString(block.resultName);
            secondInput->addItem(tr("%1 (%2)").arg(name, toQString(block.title)), i);
        }
    }
    const auto &inputs = pipeline.blocks[model.selected()].inputs;
    secondInput->setCurrentIndex(inputs.size() > 1 ? secondInput->findData(inputs[1].block) : -1);
}

void Inspector::commit(Row &row, bool complains) {
    if (committing || !row.isDirty) {
        return;
    }
    const pipeline::Field field = row.editor->field();
    const bool names = row.parameter == nameRow;
    const pipeline::Edit edit =
        names ? nameResult(model.pipeline(), model.selected(), toQString(field.value).trimmed().toStdString())
              : setArgument(model.pipeline(), model.selected(), row.parameter, field);
    if (edit || complains) {
        complain(row, toQString(edit.refusal));
    }
    if (edit) {
        row.isDirty = false;
        committing = &row;
        model.apply(names ? tr("Name the result") : tr("Change %1").arg(title()), edit);
        committing = nullptr;
    }
}

/// Half a name is a name too, so names wait for Enter.
void Inspector::commitTyped() {
    // NOLINTNEXTLINE(modernize-loop-convert): a commit may replace the rows.
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].parameter != nameRow) {
            commit(rows[i], false);
        }
    }
}

void Inspector::complain(Row &row, const QString &reason) {
    row.complaint->setText(reason);
    row.complaint->setHidden(reason.isEmpty());
    if (QWidget *control = row.editor->focusProxy(); !qobject_cast<QAbstractButton *>(control)) {
        setRole(control, reason.isEmpty() ? "" : "error");
    }
}

} // namespace stagelight
