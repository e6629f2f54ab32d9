from django.urls import path

from collection.recruiters import payment_pages, recruit_pages

app_name = "recruiters"

urlpatterns = [
    path("recruit/", recruit_pages.recruit, name="recruit"),
    path("recruit/hit.json", recruit_pages.hit, name="hit"),
    path("recruit/prolific/", recruit_pages.prolific, name="prolific"),
    path("payments/", payment_pages.payments, name="payments"),
    path("payments/all.csv", payment_pages.accounts, name="accounts"),
    path("payments/review/", payment_pages.review, name="review"),
    path("payments/prolific/", payment_pages.ask_prolific, name="ask_prolific"),
    path("payments/reconciliation/", payment_pages.reconciliation, name="reconciliation"),
    path("payments/payouts/", payment_pages.new_payout, name="new_payout"),
    path("payments/payouts/<int:number>/", payment_pages.payout, name="payout"),
    path("payments/payouts/<int:number>/list/", payment_pages.payout_list, name="payout_list"),
]
