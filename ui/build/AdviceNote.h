#pragma once

#include <QLabel>

namespace stagelight {

class BuildModel;

/// The advice on the selected block, for as long as it has any.
class AdviceNote : public QLabel {
public:
    explicit AdviceNote(const BuildModel &model, QWidget *parent = nullptr);
};

} // namespace stagelight
