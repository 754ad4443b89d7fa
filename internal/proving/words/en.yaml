merge_code:
  subject: "{{.Code}} is your code to merge two accounts"
  email: |
    Your code is {{.Code}}

    Type it on the page where you asked for it, within {{.Minutes}} minutes. It confirms that this account is yours, so that it can be merged with another.

    Don't share it with anyone, not even our support team. If you didn't ask for it, ignore this message and nothing will change.
  sms: "{{.Code}} is your code to merge two accounts. It lasts {{.Minutes}} minutes. Don't share it with anyone."
claim_code:
  subject: "{{.Code}} is your code to find your past orders"
  email: |
    Your code is {{.Code}}

    Type it on the page where you asked for it, within {{.Minutes}} minutes. It adds your old account's orders to the account that you are signed in to.

    Don't share it with anyone, not even our support team. If you didn't ask for it, ignore this message and nothing will change.
  sms: "{{.Code}} is your code to find your past orders. It lasts {{.Minutes}} minutes. Don't share it with anyone."
invitation:
  subject: Merge your two accounts
  email: |
    Here is the link to merge your two accounts into one:

    {{.Link}}

    You'll confirm that both are yours, and see exactly what will change before anything does. The link works for {{.Days}} days.

    If you didn't ask for this, ignore this message and nothing will change.
  sms: "Merge your two accounts within {{.Days}} days: {{.Link}}"
merged:
  subject: Your account was merged with another
  email: |
    Your account has just been merged with another account, and signed out on every device. If you did this, simply sign in again.

    If it wasn't you, tell us now. We'll freeze the account and look into it:

    {{.Link}}

    The link works for {{.Days}} days.
  sms: "Your account was merged with another. If it wasn't you, tell us within {{.Days}} days: {{.Link}}"
