#include "ui/chart/ChartControls.h"

#include "engine/trace/Palettes.h"
#include "ui/chart/KindButton.h"
#include "ui/chart/drawing/ChartStyle.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Wheel.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QSpinBox>

namespace stagelight {
namespace {

using trace::ChartKind;
using trace::ChartSettings;

constexpr QSize paletteSwatchSize(42, 12);

void addPalette(QComboBox &box, std::string_view name) {
    constexpr int steps = 6;
    QImage swatch(steps, 1, QImage::Format_RGB32);
    const std::vector<trace::Rgb> colours = trace::paletteColours(name, steps);
    for (int step = 0; step < steps; ++step) {
        swatch.setPixelColor(step, 0, QColor(colours[step]));
    }
    const QString text = QString::fromUtf8(name);
    box.addItem(QPixmap::fromImage(swatch.scaled(paletteSwatchSize * 2)), text, text);
}

/// A field that is being typed in is left alone.
void showText(QLineEdit &field, const std::string &text) {
    if (const QString shown = QString::fromStdString(text);
        shown != field.text() && !(field.hasFocus() && field.isModified())) {
        field.setText(shown);
        field.setCursorPosition(0);
    }
}

} // namespace

ChartControls::ChartControls(QWidget *parent)
    : QWidget(parent), form(new QFormLayout(this)), kinds(new QButtonGroup(this)),
      moreValues(new QPushButton), valueLabels(new QCheckBox(tr("Value labels"))) {
    form->setContentsMargins(0, 0, 14, 0);
    form->setHorizontalSpacing(10);
    form->setVerticalSpacing(5);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(makeKinds());

    labels = addChoice(tr("Labels"), [this](ChartSettings &to, const QVariant &column) {
        to.x = trace::referenceTo(*table, column.toInt());
    });
    values = addChoice(tr("Values"), [this](ChartSettings &to, const QVariant &column) {
        to.y = {trace::referenceTo(*table, column.toInt())};
    });
    moreValues->setMenu(new QMenu(moreValues));
    moreValues->setProperty("role", "choice");
    // Qt leaves out the padding of a button that has a menu, so a blank icon stands in for it.
    QPixmap gap(8, 1);
    gap.fill(Qt::transparent);
    moreValues->setIcon(gap);
    addRow(tr("Also"), moreValues);
    groups = addChoice(tr("Group by"), [this](ChartSettings &to, const QVariant &column) {
        to.group = trace::referenceTo(*table, column.toInt());
    });
    top = addCount(tr("Top"), tr("all"), 1'000'000, &ChartSettings::top);
    order = addChoice(tr("Order"), [](ChartSettings &to, const QVariant &index) {
        to.order = static_cast<trace::ChartOrder>(index.toInt());
    });
    for (const QString &name :
         {tr("as in the result"), tr("largest first"), tr("smallest first"), tr("by label")}) {
        order->addItem(name, order->count());
    }
    bins = addCount(tr("Bins"), tr("automatic"), trace::mostChartBins, &ChartSettings::bins);
    title = addText(tr("Title"), &ChartSettings::title);
    xLabel = addText(tr("X axis"), &ChartSettings::xLabel);
    yLabel = addText(tr("Y axis"), &ChartSettings::yLabel);
    palettes = addChoice(tr("Palette"), [](ChartSettings &to, const QVariant &name) {
        to.palette = name.toString().toStdString();
    });
    palettes->setIconSize(paletteSwatchSize);
    for (const std::string_view name : trace::paletteNames()) {
        addPalette(*palettes, name);
    }
    palettes->setItemData(0, tr("Safe for colour blindness"), Qt::ToolTipRole);
    form->addRow(QString(), valueLabels);
    connect(valueLabels, &QCheckBox::clicked, this,
            [this](bool isOn) { choose([&](ChartSettings &to) { to.valueLabels = isOn; }); });
}

void ChartControls::choose(const Change &change) {
    ChartSettings changed = settings;
    change(changed);
    if (changed != settings) {
        // The chart keeps its kind when its columns or the data change.
        changed.kind = changed.kind.value_or(plan.kind);
        emit chosen(changed);
    }
}

QLayout *ChartControls::makeKinds() {
    const std::array rows{new QHBoxLayout, new QHBoxLayout};
    auto *grid = new QVBoxLayout;
    grid->setSpacing(5);
    grid->setContentsMargins(0, 0, 0, 6);
    for (QHBoxLayout *row : rows) {
        grid->addLayout(row);
    }
    for (int index = 0; index < std::ssize(trace::chartKindNames); ++index) {
        const auto kind = static_cast<ChartKind>(index);
        auto *button = new KindButton(kind);
        kinds->addButton(button, index);
        rows.at(kind <= ChartKind::GroupedBar ? 0 : 1)
            ->addWidget(button, kind == ChartKind::Histogram ? 5 : 4);
    }
    connect(kinds, &QButtonGroup::idClicked, this,
            [this](int id) { choose([&](ChartSettings &to) { to.kind = static_cast<ChartKind>(id); }); });
    return grid;
}

void ChartControls::addRow(const QString &label, QWidget *field) {
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QLabel *name = plainLabel({}, "description");
    name->setMinimumSize(62, 32);
    form->addRow(name, field);
    relabel(field, label);
}

void ChartControls::relabel(QWidget *field, const QString &label) {
    qobject_cast<QLabel *>(form->labelForField(field))->setText(label);
    field->setAccessibleName(label);
}

QComboBox *ChartControls::addChoice(const QString &label,
                                    const std::function<void(ChartSettings &, const QVariant &)> &set) {
    auto *box = new QComboBox;
    box->setMaxVisibleItems(14);
    letWheelPass(*box);
    addRow(label, box);
    connect(box, &QComboBox::activated, this,
            [this, box, set] { choose([&](ChartSettings &to) { set(to, box->currentData()); }); });
    return box;
}

QSpinBox *ChartControls::addCount(const QString &label, const QString &zero, int most,
                                  std::optional<int> ChartSettings::*setting) {
    auto *box = new QSpinBox;
    box->setRange(0, most);
    box->setSpecialValueText(zero);
    box->setKeyboardTracking(false);
    letWheelPass(*box);
    addRow(label, box);
    connect(box, &QSpinBox::valueChanged, this,
            [this, setting](int count) { choose([&](ChartSettings &to) { to.*setting = count; }); });
    return box;
}

QLineEdit *ChartControls::addText(const QString &label, TextSetting setting) {
    auto *field = new QLineEdit;
    field->setPlaceholderText(tr("none"));
    addRow(label, field);
    connect(field, &QLineEdit::textEdited, this, [this, setting](const QString &text) {
        ChartSettings trial = settings;
        trial.*setting = text.toStdString();
        emit tried(trial);
    });
    connect(field, &QLineEdit::editingFinished, this, [this, field, setting] {
        if (field->isModified()) {
            field->setModified(false);
            choose([&](ChartSettings &to) { to.*setting = field->text().toStdString(); });
        }
    });
    return field;
}

void ChartControls::showColumns() {
    const auto fill = [this](QComboBox &box, const QString &none, int current, bool needsNumbers) {
        box.clear();
        for (int column = 0; column < std::ssize(table->columns); ++column) {
            if (!needsNumbers || plan.isNumeric[column]) {
                box.addItem(chartText(trace::columnTitle(*table, column)).simplified(), column);
            }
        }
        box.addItem(none, -1);
        box.setCurrentIndex(box.findData(current));
    };
    fill(*labels, tr("row number"), plan.x, false);
    fill(*values, tr("count of rows"), plan.y.empty() ? -1 : plan.y.front(), true);
    fill(*groups, tr("nothing"), plan.group, false);
}

void ChartControls::showMoreValues() {
    QMenu &menu = *moreValues->menu();
    // One of them may be what asked for this.
    for (QAction *old : menu.actions()) {
        menu.removeAction(old);
        old->deleteLater();
    }
    QStringList names;
    for (int column = 0; column < std::ssize(table->columns) && !plan.y.empty(); ++column) {
        if (!plan.isNumeric[column] || column == plan.y.front() || column == plan.x) {
            continue;
        }
        const bool isDrawn = std::ranges::count(plan.y, column) > 0;
        const QString name = chartText(trace::columnTitle(*table, column)).simplified().replace(u'&', "&&");
        QAction *action = menu.addAction(name, this, [this, column, isDrawn] {
            std::vector<int> columns = plan.y;
            isDrawn ? void(std::erase(columns, column)) : columns.push_back(column);
            choose([&](ChartSettings &to) {
                to.y.clear();
                std::ranges::transform(columns, std::back_inserter(to.y),
                                       [this](int each) { return trace::referenceTo(*table, each); });
            });
        });
        action->setCheckable(true);
        action->setChecked(isDrawn);
        if (isDrawn) {
            names << name;
        }
    }
    moreValues->setText(names.isEmpty()     ? tr("nothing")
                        : names.size() == 1 ? names.first()
                                            : tr("%1 columns").arg(names.size()));
    form->setRowVisible(moreValues, !menu.isEmpty() && plan.kind != ChartKind::Pie && plan.group < 0);
}

void ChartControls::display(std::shared_ptr<const trace::Table> shownTable,
                            const ChartSettings &shownSettings, const trace::ChartPlan &shownPlan) {
    table = std::move(shownTable);
    settings = shownSettings;
    plan = shownPlan;
    const bool isPie = plan.kind == ChartKind::Pie;
    const bool isHistogram = plan.kind == ChartKind::Histogram;
    const bool isSideways = plan.kind == ChartKind::HorizontalBar;
    const bool isXY = plan.kind == ChartKind::Line || plan.kind == ChartKind::Scatter;

    kinds->button(static_cast<int>(plan.kind))->setChecked(true);
    showColumns();
    showMoreValues();
    relabel(labels, isXY ? tr("X") : tr("Labels"));
    relabel(values, isXY ? tr("Y") : tr("Values"));
    relabel(xLabel, isSideways ? tr("Y axis") : tr("X axis"));
    relabel(yLabel, isSideways ? tr("X axis") : tr("Y axis"));
    for (const auto &[box, count] : {std::pair(top, plan.top), std::pair(bins, plan.bins)}) {
        const QSignalBlocker quiet(box);
        box->setValue(count);
    }
    order->setCurrentIndex(static_cast<int>(plan.order));
    showText(*title, plan.title);
    showText(*xLabel, plan.xLabel);
    showText(*yLabel, plan.yLabel);
    const QString paletteName = QString::fromStdString(plan.palette);
    if (palettes->findData(paletteName) < 0) {
        addPalette(*palettes, plan.palette);
    }
    palettes->setCurrentIndex(palettes->findData(paletteName));
    valueLabels->setChecked(plan.valueLabels);

    form->setRowVisible(labels, !isHistogram);
    form->setRowVisible(groups,
                        !isPie && (plan.group >= 0 || std::ssize(table->columns) >
                                                          (plan.x < 0 ? 0 : 1) + (plan.y.empty() ? 0 : 1)));
    form->setRowVisible(top, !isHistogram);
    form->setRowVisible(order, !isHistogram && !plan.hasPositions());
    form->setRowVisible(bins, isHistogram);
    form->setRowVisible(xLabel, !isPie);
    form->setRowVisible(yLabel, !isPie);
}

} // namespace stagelight
