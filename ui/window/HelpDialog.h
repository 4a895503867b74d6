#pragma once

#include <QDialog>

namespace stagelight {

class Tabs;

/// Explains Spark's words and lists the keys. It can stay open beside the window.
class HelpDialog : public QDialog {
    Q_OBJECT

public:
    enum class Topic : std::uint8_t { Words, Keys };

    /// Brings up the window's one dialog.
    static void showTopic(Topic topic, QWidget &window);

private:
    explicit HelpDialog(QWidget &window);

    static QString wordsHtml();
    static QString keysHtml();

    Tabs *topics;
};

} // namespace stagelight
