steps: {label: Steps, prove: 1. Verify, choose: 2. Choose, preview: 3. Confirm}
help: {question: "Need help?", contact: Contact support}
return: {to: "Back to {{.Company}}", plain: Back to the site}
account: {place1: First account, place2: Second account, unnamed: The account with no email}

prove:
  title: Verify both accounts
  text: First, show us that each account is yours. You'll see exactly what changes before anything is merged.
  proven: Verified
  vouched: Verified by support
  send:
    email: "Email a code to {{.To}}"
    sms: "Text a code to {{.To}}"
  signin: "Sign in with {{.Provider}}"
  needs_code: We recognised your sign-in, but can't tell that it was made just now. Please verify this account another way as well.
  shared: An email or phone that's on both accounts can verify only one of them.
  bystander: Both accounts have been verified for you. To go on in this browser, verify one of them yourself. If you can't, ask support to finish the merge.
  no_way: We have no way to verify this account here. Contact support, and they can verify it for you. Then open this link again.
  lost: Can't get to an email or phone any more? Contact support, and they can verify that account for you.
  continue: Continue
code:
  label: 6-digit code
  sent: "Sent to {{.To}}. It works for 10 minutes, in this browser only."
  check: Verify
  again: Send a new code

choose:
  title: Choose what to keep
  text: Nothing changes yet. You'll check the result on the next page.
  keep: Which account do you want to keep?
  keep_hint: Its name, email and phone stay. The other account is folded into it.
  conflict: "Both accounts have a {{.Provider}} sign-in. Which do you want to keep?"
  orders: {one: "{{.Count}} order", other: "{{.Count}} orders"}
  both: Keep both
  only1: Only the first account's
  only2: Only the second account's
  move: What should come over from the other account?
  move_hint: Orders always come over. You won't be able to use anything that you untick.
  continue: See the result
asset:
  points: Points
  orders: Orders
  coupons: Unused coupons
  entitlements: Purchased items
  links: Order history from our old site
  logins: Ways to sign in
unit:
  orders: {one: "{{.Count}}", other: "{{.Count}}"}
  entitlements: {one: "{{.Count}}", other: "{{.Count}}"}
  coupons: {one: "{{.Count}}", other: "{{.Count}}"}
  links: {one: "{{.Count}} account", other: "{{.Count}} accounts"}

preview:
  title: Check the result, then merge
  text: This is exactly what will happen when you confirm.
  blocked: These accounts can't be merged yet
  after: Your account after the merge
  coupons: Coupons, used or not
  lost: What you give up
  restricted: Restrictions that come along
  irreversible: What can't be undone
  confirm: Merge my accounts
  again: Check again
  change: Change my choices
blocker:
  login_conflict: "Both accounts have a {{.Provider}} sign-in."
  choose: Choose which to keep.
  frozen: One of the accounts is frozen for its protection. Contact support to have it unfrozen, then check again.
  open_adjustment: Something from an earlier merge is still being settled. Contact support to have it settled, then check again.
  too_many_accounts: Too many accounts have been merged into these already. Contact support.
  participant_unreachable: One of our systems isn't answering. Wait a few minutes, then check again.
  policy_outdated: Merging is paused while we update our systems. Try again later, or contact support.
  unfit_target: The account that you chose to keep can't take everything from the other. Keep the other account instead, or contact support.
  then: Once that's done, check again.
login:
  active: Keeps working
  unproven: Will be paused
  dropped: Will stop working
  keep: "Sign in with {{.Provider}} to keep it"
  later: To use it again after the merge, sign in another way and add it in your account settings.
  none: None of these will open the merged account. Keep one above, or make sure that you can sign in another way.
lost:
  profile: "The name, email and phone of {{.Account}} will no longer be used."
  points: "{{.Wallet}}: {{.Amount}} stay behind, and can't be spent."
  entitlements: {one: "{{.Count}} purchased item stays behind, and can't be used.", other: "{{.Count}} purchased items stay behind, and can't be used."}
  links: That account's order history from our old site stays behind.
  rows:
    target: "{{.Label}}: where both accounts have the same one, that of the account you keep stays."
    source: "{{.Label}}: where both accounts have the same one, that of the other account stays."
    combined: "{{.Label}}: where both accounts have the same one, the two are combined."
    ties: "{{.Label}}: those between your two accounts are removed."
    revoked: "{{.Label}}: those of the other account stop working."
    kept: "{{.Label}}: those of the other account stay behind."
  coupon:
    used: "Coupon {{.Code}} was used on one account, so it counts as used."
    left: "Coupon {{.Code}} stays behind."
    twice: "Both accounts have coupon {{.Code}}. You can use it once."
  more: There are more than we can list here. Support can give you the rest.
restricted:
  always: "{{.Kind}}: applies to the merged account, with no end date."
  until: "{{.Kind}}: applies to the merged account until {{.Date}}."
  debt: "{{.Wallet}}: one account's balance is below zero, and is paid off from the merged balance."
irreversible:
  sessions_revoked: Both accounts are signed out on every device.
  shared_from_now: If support separates the accounts later, any coupon used or restriction imposed in the meantime still counts for both.

progress:
  title: Merging your accounts
  steps: "{{.Done}} of {{.All}} steps done"
  text: This usually takes a few seconds. It carries on if you close this page.
  stalled: This is taking longer than usual, and is now on our support team's list. Nothing is lost, and you can close this page.
receipt:
  title: Your accounts are merged
  text: For your security you've been signed out everywhere. Sign in again to carry on.
  label: Receipt
  account: Your account
  moved: {orders: Orders moved, entitlements: Purchased items moved, coupons: Coupons moved, links: Old order history moved}
  date: Merged on
  reference: Reference
  paused: "Paused until you confirm it's yours:"
  resume: Confirm it now

report:
  title: Didn't merge your account?
  text: "Your account was merged with another on {{.Time}}. If that wasn't you, someone else may have got into it."
  freeze: We freeze the account at once, so nobody can spend its points or coupons.
  case: Our support team looks into it, and can separate the accounts again.
  undone: The accounts have been separated again already. Our support team looks into what happened.
  note: What happened? (optional)
  note_hint: Tell us how to reach you, too. Don't include passwords.
  send: This wasn't me. Freeze the account
  mine: If you did merge your accounts, just close this page.

claim:
  title: Find your past orders
  text: Tell us which account you had on our old site, and we'll add its orders to your account.
  text_for: "Tell us which account you had on our old site, and we'll add its orders to {{.Account}}."
  linked: Your account already has past orders.
  pending: Our team is checking the account that you claimed. You don't need to claim it again.
  see: See them
  system: Which site was it?
  name: Old ID, email or phone number
  password: Old password
  find: Find my orders
  forgot: Forgot it? Send me a code
  send: Send me a code
  social: Or, if you used a social sign-in
  lost: None of these work for you? Contact support with an old order number, and they'll help.
  code_title: Enter your code
  code_text: "If {{.Name}} matches an old account, we've sent a code to that account's email or phone. It works for 10 minutes, in this browser only."
  code_after_login: We found your old account, but can't tell that your sign-in was made just now. So we've sent a code to its email or phone as well.
  another_way: Try another way
orders:
  title: Your past orders
  number: "Order {{.Number}}"
  more: {one: "and {{.Count}} more item", other: "and {{.Count}} more items"}
  none: There are no past orders to show. If you expected some, they may be under another old account.
  older: Older orders
  another: I had another old account
logins:
  title: Confirm your sign-ins
  text: These were paused when your accounts were merged. Sign in with one to use it again.
  none: No sign-ins are waiting. There's nothing more to do.

flash:
  wrong_code: That code isn't right. Check the newest message and try again.
  code_expired: That code has expired or was mistyped too often. Ask for a new one.
  too_many_tries: {one: "Too many tries. Please wait {{.Count}} minute.", other: "Too many tries. Please wait {{.Count}} minutes."}
  shared_contact: That email or phone has already verified the other account. Verify this one another way.
  no_contact: We can't send a code there. Try another way.
  not_proven: We couldn't verify an old account with that. Check what you typed, or try another way.
  proof_expired: Verify both accounts to go on. A verification lasts 30 minutes, in the browser where you made it.
  preview_stale: Something changed since you last looked, so nothing was merged. Check the result again.
  invalid: That's empty or too long. Check what you typed.
  sent_again: A code is on its way. Use the newest one.
  just_sent: We sent a code a moment ago. If it doesn't arrive within 30 seconds, ask again.
  signin_failed: The sign-in didn't finish. Try again, or try another way.
  other_login: That sign-in doesn't belong to this account. Try again, and pick your other one.
  login_kept: Done. That sign-in will keep working.
  login_resumed: Done. That sign-in works again.
  linked: Your old account is now linked. Its orders will stay in your order history.

ending:
  bad_link: {title: This link doesn't work, text: "Check that you copied all of it, or ask for a new one."}
  old_link: {title: This link has expired, text: "For your security, links work for a limited time. Start again from our site, or ask support for a new one."}
  signin_lost: {title: The sign-in didn't finish, text: Nothing was changed. Open your link again to carry on.}
  foreign_form: {title: That didn't go through, text: "Nothing was changed. Make sure that cookies are allowed, then go back, reload the page and try again."}
  same_account: {title: These are one account already, text: There's nothing left to merge. Sign in as usual.}
  busy: {title: Your account is busy, text: "Another merge is under way. Wait a moment, then reload this page."}
  frozen: {title: This account is frozen, text: "It was frozen for your protection. Contact support to have it unfrozen, then try again."}
  changed: {title: This link is out of date, text: One of the accounts has changed since it was made. Ask support for a new link.}
  failed: {title: Something went wrong, text: "It's a problem on our side. Wait a moment, then reload this page to see where things stand."}
  cancelled: {title: This merge was cancelled, text: "Both accounts are as they were. If you still want to merge them, ask support for a new link."}
  used: {title: This link has been used, text: "The receipt is in the browser where the merge was confirmed. If that wasn't you, contact support now."}
  undone: {title: This merge was undone, text: Support has separated the accounts again. Contact them if you have questions.}
  reported: {title: We've frozen the account, text: "Nobody can spend from it now. Our support team will look into it. Meanwhile, make sure that nobody else can get into your email or phone."}
  report_closed: {title: Support has looked into this, text: "Your report is closed. If something still isn't right, contact support with the reference below."}
  review: {title: A person will take a look, text: "Thanks, we have what we need. Before past orders are shown, our team checks some accounts by hand. Once that's done, your orders will appear in your order history."}

provider: {google: Google, apple: Apple, kakao: Kakao, naver: Naver, facebook: Facebook, password: Password, email: Email, phone: Phone}
wallet: {points: Points}
sanction: {ban: Account suspension, named: "A restriction ({{.Kind}})"}
status: {paid: Paid, completed: Completed, delivered: Delivered, shipped: Shipped, pending: Pending, processing: Processing, cancelled: Cancelled, canceled: Cancelled, refunded: Refunded, returned: Returned}
