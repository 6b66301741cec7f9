#pragma once

#include <QEvent>
#include <QWidget>

namespace mutalens {

/// Puts off refilling a page until it is shown, so that hidden pages cost nothing.
class Refresher final : public QObject
{
public:
    Refresher(QWidget* page, std::function<void()> refill) : m_page(page), m_refill(std::move(refill))
    {
        page->installEventFilter(this);
    }

    void request()
    {
        m_isDue = !m_page->isVisible();
        if (!m_isDue)
            m_refill();
    }

protected:
    bool eventFilter(QObject* /*page*/, QEvent* event) override
    {
        if (event->type() == QEvent::Show && std::exchange(m_isDue, false))
            m_refill();
        return false;
    }

private:
    QWidget* m_page;
    std::function<void()> m_refill;
    bool m_isDue = false;
};

} // namespace mutalens
