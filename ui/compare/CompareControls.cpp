#include "ui/compare/CompareControls.h"

#include "engine/pipeline/Variations.h"
#include "ui/theme/PlainText.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QMenu>
#include <QPushButton>

#include <set>

namespace stagelight {
namespace {

/// What all the runs had, or else a word for their differing.
QString sharedCount(const std::set<int> &counts) {
    return counts.size() == 1 ? QString::number(*counts.begin())
           : counts.empty()   ? "–"
                              : CompareControls::tr("mixed");
}

void showChoice(QPushButton &button, const QString &label, int chosen, const std::set<int> &seen) {
    button.setText(label.arg(chosen > 0 ? QString::number(chosen) : sharedCount(seen)) + "  ▾");
    for (QAction *choice : button.menu()->actions()) {
        choice->setChecked(choice->data().toInt() == chosen);
    }
}

} // namespace

CompareControls::CompareControls(Comparison &comparison, QWidget *parent)
    : QWidget(parent), comparison(comparison), input(new QPushButton),
      partitions(makeCountButton(&CompareSettings::partitions, {1, 2, 3, 4, 8, 16, 64, 200})),
      cores(makeCountButton(&CompareSettings::cores, {1, 2, 3, 4, 6, 8, 12, 16})),
      filters(new QPushButton(tr("Without filters"))) {
    input->setObjectName("input");
    input->setMenu(new QMenu(input));
    input->menu()->addAction(tr("Choose a file for all…"), this, &CompareControls::chooseInput);
    ownInput = input->menu()->addAction(tr("As each program says"), this,
                                        [this] { change(&CompareSettings::input, QString()); });
    partitions->setObjectName("partitions");
    partitions->setToolTip(tr("How many partitions a shuffle has, in every program"));
    cores->setObjectName("allCores");
    cores->setToolTip(tr("How many tasks run at once, in every program"));
    filters->setCheckable(true);
    filters->setObjectName("withoutFilters");
    filters->setToolTip(
        tr("Takes filter, where and WHERE out of every program, so that all the records go on"));
    connect(filters, &QPushButton::clicked, this,
            [this](bool isOn) { change(&CompareSettings::withoutFilters, isOn); });

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(8);
    for (QPushButton *control : {input, partitions, cores, filters}) {
        control->setFocusPolicy(Qt::TabFocus);
        row->addWidget(control);
    }
    connect(&comparison, &Comparison::changed, this, &CompareControls::refresh);
    refresh();
}

QPushButton *CompareControls::makeCountButton(int CompareSettings::*setting,
                                              std::initializer_list<int> counts) {
    auto *button = new QPushButton;
    button->setMenu(new QMenu(button));
    auto *group = new QActionGroup(button);
    const auto addChoice = [&](const QString &text, int count) {
        QAction *choice =
            button->menu()->addAction(text, this, [this, setting, count] { change(setting, count); });
        choice->setData(count);
        choice->setCheckable(true);
        group->addAction(choice);
    };
    addChoice(tr("As each program says"), 0);
    std::ranges::for_each(counts, [&](int count) { addChoice(QString::number(count), count); });
    return button;
}

void CompareControls::chooseInput() {
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Input for all the programs"), comparison.settings().input);
    if (!path.isEmpty()) {
        change(&CompareSettings::input, path);
    }
}

QString CompareControls::inputName() const {
    std::set<QString> names;
    for (const Comparison::Column &column : comparison.columns()) {
        if (const auto path = pipeline::firstInput(column.request.text, *column.request.language)) {
            const QString &chosen = comparison.settings().input;
            names.insert(QFileInfo(chosen.isEmpty() ? QString::fromStdString(*path) : chosen).fileName());
        }
    }
    return names.size() == 1 ? *names.begin() : names.empty() ? QString() : tr("mixed");
}

void CompareControls::refresh() {
    const CompareSettings &settings = comparison.settings();
    const QString name = inputName();
    const QString shown =
        fontMetrics().elidedText(name.isEmpty() ? tr("no file") : name, Qt::ElideMiddle, 130);
    input->setText(tr("Input: %1").arg(QString(shown).replace("&", "&&")) + "  ▾");
    input->setToolTip(plainToolTip(name.isEmpty() ? tr("None of the programs has Spark read a file.")
                                   : settings.input.isEmpty() ? tr("The file that every program reads first")
                                                              : QDir::toNativeSeparators(settings.input)));
    input->setEnabled(!name.isEmpty() || !settings.input.isEmpty());
    ownInput->setEnabled(!settings.input.isEmpty());

    std::set<int> partitionCounts;
    std::set<int> coreCounts;
    bool hasFilters = false;
    for (const Comparison::Column &column : comparison.columns()) {
        hasFilters = hasFilters ||
                     !pipeline::removeFilters(column.program.request.text, *column.request.language).empty();
        if (column.trace && column.trace->cores > 0) {
            coreCounts.insert(column.trace->cores);
        }
        if (column.trace && !column.trace->shuffles.empty()) {
            partitionCounts.insert(column.trace->shuffles.front().reducePartitions);
        }
    }
    showChoice(*partitions, tr("Partitions  %1"), settings.partitions, partitionCounts);
    showChoice(*cores, tr("Cores  %1"), settings.cores, coreCounts);
    filters->setChecked(settings.withoutFilters);
    filters->setEnabled(hasFilters || settings.withoutFilters);
}

} // namespace stagelight
