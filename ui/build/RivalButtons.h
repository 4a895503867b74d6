#pragma once

#include "engine/pipeline/Rivals.h"

#include <QWidget>

namespace stagelight {

class BuildModel;

/// Offers the selected block's usual rivals, a button for each. It is hidden where there are none.
class RivalButtons : public QWidget {
    Q_OBJECT

public:
    explicit RivalButtons(BuildModel &model, QWidget *parent = nullptr);

signals:
    void chosen(const stagelight::pipeline::Rivalry &rivalry);

private:
    std::vector<pipeline::Rivalry> rivalries() const;
    void refresh();

    BuildModel &model;
};

} // namespace stagelight
