#pragma once

#include "ui/compare/Comparison.h"

#include <QWidget>

class QPushButton;

namespace stagelight {

/// Sets the input, the partitions, the cores and the filters for all of a comparison's programs at once.
class CompareControls : public QWidget {
    Q_OBJECT

public:
    explicit CompareControls(Comparison &comparison, QWidget *parent = nullptr);

private:
    QPushButton *makeCountButton(int CompareSettings::*setting, std::initializer_list<int> counts);
    void chooseInput();
    void refresh();
    QString inputName() const;

    template <class Setting>
    void change(Setting CompareSettings::*setting, Setting value) {
        CompareSettings settings = comparison.settings();
        settings.*setting = std::move(value);
        comparison.setSettings(std::move(settings));
    }

    Comparison &comparison;
    QPushButton *input;
    QAction *ownInput = nullptr;
    QPushButton *partitions;
    QPushButton *cores;
    QPushButton *filters;
};

} // namespace stagelight
