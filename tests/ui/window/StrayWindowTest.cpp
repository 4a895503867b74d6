#include "tests/ui/window/WindowFixture.h"

namespace stagelight {
namespace {

/// Notes each window that is shown while it lives.
class ShownWindows : public QObject {
public:
    ShownWindows() { qApp->installEventFilter(this); }

    std::vector<std::string> classes;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override {
        if (const auto *widget = qobject_cast<QWidget *>(watched);
            event->type() == QEvent::Show && widget != nullptr && widget->isWindow()) {
            classes.emplace_back(widget->metaObject()->className());
        }
        return false;
    }
};

TEST(StrayWindows, NoneFlashesUpAsAProgramOpensAndRuns) {
    WindowFixture app;
    ShownWindows shown;
    app.open("one.py", "print(1)\n");
    EXPECT_EQ(app.run(), "1\n");
    EXPECT_THAT(shown.classes, testing::IsEmpty());
}

} // namespace
} // namespace stagelight
