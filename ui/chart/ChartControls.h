#pragma once

#include "engine/trace/ChartPlan.h"

#include <QWidget>

#include <functional>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace stagelight {

/// The choices for a result's chart. They show the plan, and report each change as new settings.
class ChartControls : public QWidget {
    Q_OBJECT

public:
    explicit ChartControls(QWidget *parent = nullptr);

    void display(std::shared_ptr<const trace::Table> shownTable, const trace::ChartSettings &shownSettings,
                 const trace::ChartPlan &shownPlan);

signals:
    void chosen(const stagelight::trace::ChartSettings &settings);
    /// While a text is being typed. `chosen` follows when it is done.
    void tried(const stagelight::trace::ChartSettings &settings);

private:
    using Change = std::function<void(trace::ChartSettings &)>;
    using TextSetting = std::optional<std::string> trace::ChartSettings::*;

    void choose(const Change &change);
    QLayout *makeKinds();
    QComboBox *addChoice(const QString &label,
                         const std::function<void(trace::ChartSettings &, const QVariant &)> &set);
    QSpinBox *addCount(const QString &label, const QString &zero, int most,
                       std::optional<int> trace::ChartSettings::*setting);
    QLineEdit *addText(const QString &label, TextSetting setting);
    void addRow(const QString &label, QWidget *field);
    void relabel(QWidget *field, const QString &label);
    void showColumns();
    void showMoreValues();

    std::shared_ptr<const trace::Table> table;
    trace::ChartSettings settings;
    trace::ChartPlan plan;

    QFormLayout *form;
    QButtonGroup *kinds;
    QComboBox *labels = nullptr;
    QComboBox *values = nullptr;
    QPushButton *moreValues;
    QComboBox *groups = nullptr;
    QSpinBox *top = nullptr;
    QComboBox *order = nullptr;
    QSpinBox *bins = nullptr;
    QLineEdit *title = nullptr;
    QLineEdit *xLabel = nullptr;
    QLineEdit *yLabel = nullptr;
    QComboBox *palettes = nullptr;
    QCheckBox *valueLabels;
};

} // namespace stagelight
