plain: "{{.Text}}"

frame:
  name: onefold console
  sections: Sections
  sign_out: Sign out
  link: Link
  copy: Copy
  copied: Copied
  raw_error: The error as it was reported

nav:
  home: Home
  merges: Merges
  reports: Takeover reports
  approvals: Approvals
  reviews: Reviews
  batches: Batches
  facts: Held facts
  participants: Participants
  audit: Audit log

role:
  admin: admin
  support: support
  auditor: auditor
  service: service
  customer: customer

actor:
  command line: command line
  worker: worker
  customer: customer

pager:
  name: Pages
  first: First page
  next: Next page

sign_in:
  title: Sign in to the console
  provider: Sign in with your company account
  guest: Try the demo as {{.Role}}
  or: or
  key: Personal key
  hint: No key yet? An admin makes one with
  submit: Sign in
  signed_out: You have signed out.
  expired: Your session had ended, so nothing was done. Sign in and try again.
  bad_key: That key is unknown, expired or revoked. Check it, or ask an admin for a new one.
  service_key: That key belongs to a program. Sign in with a key in your own name.
  provider_down: Your company's sign-in service did not answer. Try again, or use a personal key.
  declined: The sign-in was not completed. Try again.
  no_role: You signed in, but have no role in this console. Ask an admin to give you one.

failure:
  forbidden: You cannot do that
  missing: Not found
  conflict: That no longer applies
  failed: That did not work
  back: Go back

error:
  foreign_form: The form did not come from this console, or cookies are off. Nothing was done. Open the page again.
  invalid_request: Something in the form or the address is not valid. Check it and try again.
  unauthorized: Your session has ended. Sign in again.
  forbidden: Your role does not allow this. Ask an admin to do it, or for another role.
  not_found: There is no such page, or it has been dealt with. Check the address, or search.
  unknown_account: No account has that ID. Check its spelling and case, or search by email or phone.
  unknown_merge: No merge has that ID. Look for it on the page of either account.
  unknown_event: No event has that ID. Check the list again.
  retired_account: That old ID is no longer in use. Use the account's present ID.
  account_busy: Another merge or undo is working on that account. Try again when it has ended.
  same_account: Those two IDs are one account already, so there is nothing to merge.
  already_merged: That ID has been merged into another account. Use that account's present ID.
  merge_conflict: This form has started a merge already. Open it again to start another.
  version_conflict: This changed after you opened the page, so nothing was done. Read how it stands now, and decide again.
  wrong_state: Its state does not allow that. You or a colleague may have dealt with it already. Nothing was done, so go back to see how it stands now.
  later_merge: A later merge of this account still stands. Find it on the account's page, and undo it first.
  sample_required: The sample has not passed. Draw one and check all of it, or tick the box to release without it.
  already_linked: That legacy account is linked to another account. Unlink it there first.
  review_taken: A colleague has taken this case, so nothing was done. Go on to the next one.
  frozen: The account is frozen. Unfreeze it first.
  proof_invalid: The account was merged or split since this was requested. Reject it, and request it anew.
  not_configured: onefold does not know its public address. Ask an admin to set --public-url.
  no_contact: Neither account has a verified contact that onefold can reach. Choose to only make the link, and pass it on yourself.
  overloaded: The server is busy. Try again shortly.
  unavailable: The database did not answer in time. Reload to see whether it took effect, then try again.
  internal_error: "onefold failed. Try again, and if it persists, tell an admin: the server's log has the cause."
  too_many_tries: That has been done too often for this account. Try again later.
  erased_account: That account's data was erased, so it cannot be merged or linked. Choose another.

dialog:
  back: Back
  effects: What will happen
  reason: Reason
  reason_hint: It goes into the audit log with your name.
  no_reason: Say why, for the audit log.
  long_reason: The reason is too long. Keep it to 2,000 characters.
  incomplete: Something is missing. Fill in each field, and make each choice.
  account_hint: The exact ID. Search finds it by email or phone.

curtain:
  open: Reveal
  close: Mask again
  closed: Revealing is recorded in the audit log.
  opened: On record, and masked again after 5 minutes.

column:
  merge: Merge
  account: Account
  accounts: Accounts
  state: State
  proposed: Proposed
  what: What
  amount: Amount
  order: Order
  system: System
  ordered: Ordered
  total: Total
  refunded: Refunded
  legacy: Legacy account
  outcome: Outcome
  generation: Generation
  time: Time
  kind: Kind
  event: Event
  origin: Origin
  product: Product
  code: Code
  until: Until
  step: Step
  item: Item
  reason: Reason
  candidates: Candidates
  opened: Opened
  batch: Batch
  imported: Imported
  rule: Rule
  checked: Right / sampled
  wrong: Wrong
  bound: Error bound
  since: Since
  actor: Who
  action: Action
  subject: Subject
  note: Note

field:
  name: Name
  former_name: Former name
  birth_date: Birth date
  former_birth_date: Former birth date
  email: Email
  phone: Phone
  person_key: Person key
  logins: Logins
  last_seen: Last seen

note:
  same: Agrees
  differs: Differs
  unverified: Unverified
  dormant: Dormant

home:
  needs: Needs a person
  calm: Nothing needs a person right now
  none: All clear
  chart: Merges and holds, last 14 days
  merges: Merges confirmed
  holds: Facts held
  recent: Recent merges
  all: See all

queue:
  reports: Takeover reports
  stalled: Stalled merges
  adjustments: Open adjustments
  parked: Parked facts
  approvals: Approvals
  reviews: Reviews
  todo.reports: Look into each
  todo.stalled: Resume or undo
  todo.adjustments: Merges to reconcile
  todo.parked: Retry or reroute
  todo.approvals: Approve or reject
  todo.reviews: Compare and decide

search:
  title: Search
  placeholder: ID, email, phone, legacy ID, link key or order number
  how: Type a whole account ID (old ones too), email, phone, legacy ID, link key, order number, merge ID (the reference on the customer's pages) or event ID. Names and parts of values cannot be searched, because they are stored encrypted.
  nothing: Nothing matches “{{.Query}}”
  found: Results for “{{.Query}}”. Searches are recorded in the audit log.
  more: So many accounts share this value that not all are listed. Search by another.
  too_long: That is longer than anything onefold stores. Search for one value at a time.
  open_case: Open its review
  open_batch: Open its batch
  link: Link by hand
  orders: Orders and events
  order: An order with this number is on account
  event: An event with this ID was sent to account

link:
  title: Link legacy account {{.Subject}}
  history: Account {{.Account}} sees this legacy account's orders at once.
  risk: A wrong link shows a stranger's orders. Link only when you are sure that they are one person.
  account: Account to link to
  submit: Link
  done: The legacy account is linked.
  error.wrong_state: One of the two accounts was withdrawn, so they cannot be linked. Check the ID.

compare:
  title: Link legacy account {{.Subject}}
  next: Nothing is linked yet. Next you see the two records side by side, and decide.
  submit: Compare
  done: Compare the two records before you link them. Opening them was recorded in the audit log.

account:
  title: Account {{.Account}}
  old: "{{.Old}} is an old ID. It has been merged into {{.Account}}, which is shown here."
  is_frozen: This account is frozen. It cannot spend points, use coupons, add logins or merge.
  running: "A merge has reserved this account:"
  ids: IDs
  links: Legacy accounts
  personal: Personal data
  old_id: Old ID
  representative: Representative
  family: How the IDs were merged
  generation_short: Gen {{.N}}
  hidden: "{{.N}} more IDs do not fit in the picture. They are listed under Personal data."
  on_record: On record
  no_logins: No login is on record.
  no_links: None is linked. Search for the legacy ID to link one by hand.
  in_force: In force
  ended: Ended
  history_masked: Legacy orders are personal data. Reveal them to read them, on record.
  merge: Start a merge
  freeze: Freeze
  unfreeze: Unfreeze
  export: Export data
  erase: Erase data
  state.active: Active
  state.merging: Merging
  state.merged: Old ID
  state.frozen: Frozen
  tab.timeline: Timeline
  tab.points: Points
  tab.orders: Orders
  tab.entitlements: Entitlements
  tab.coupons: Coupons
  tab.sanctions: Sanctions
  tab.history: Legacy orders
  empty.points: No points have come or gone. Grants and spends appear here.
  empty.orders: No orders. Those from before the migration are under Legacy orders.
  empty.entitlements: No entitlements. They come with orders that name a product.
  empty.coupons: No coupons. They appear here once they are granted.
  empty.sanctions: No sanction has ever been imposed on this account.
  empty.history: No legacy orders. If the customer misses some, search for their old email or an order number.
  state.erased: Erased
  more: Data requests
  is_banned: This account is banned.
  frozen_by: Frozen by {{.Name}}
  reported: "A takeover report on {{.Account}} is open:"

timeline:
  reached: Sent to {{.From}}, reached the ledger of {{.Ledger}} at generation {{.Generation}}
  sent: Sent to {{.From}}
  proposed: Merge proposed
  merged: Accounts merged
  split: Accounts parted again
  linked: Legacy account linked
  empty: Nothing has happened yet. Events, merges and links appear here.

event:
  order.paid: Order paid
  order.refunded: Order refunded
  order.cancelled: Order cancelled
  order.disputed: Order disputed
  order.dispute_won: Dispute won
  order.dispute_lost: Dispute lost
  entitlement.granted: Entitlement granted
  points.granted: Points granted
  points.spent: Points spent
  coupon.granted: Coupon granted
  coupon.redeemed: Coupon redeemed
  sanction.imposed: Sanction imposed
  sanction.lifted: Sanction lifted
  login.added: Login added
  login.removed: Login removed
  opening.order: Order carried over
  opening.lot: Points carried over
  opening.debt: Debt carried over
  opening.coupon_use: Used coupon carried over
  opening.login: Login carried over

status:
  held: Held
  refused: Refused
  parked: Parked

why:
  merging: Waits for a merge to end
  unknown_account: Waits for its account to be created
  retired_account: Sent to a retired ID
  insufficient_points: Too few points
  coupon_unavailable: No such usable coupon
  login_taken: Another account has that login
  sanctioned: The account is banned
  frozen: The account is frozen
  erased_account: The account was erased

asset:
  points: Points
  debt: Debt
  orders: Orders
  entitlements: Entitlements
  coupons: Coupons
  sanctions: Sanctions
  logins: Logins
  links: Legacy links

entry:
  grant: Granted
  spend: Spent
  expire: Expired
  clawback: Clawed back
  restore: Restored
  transfer: Transferred
  adjustment: Adjusted

order:
  charged_back: Charged back
  cancelled: Cancelled
  refunded: Refunded
  disputed: Disputed
  pending: Pending
  partially_refunded: Partly refunded
  paid: Paid

entitlement:
  active: Active
  suspended: Suspended
  revoked: Revoked

coupon:
  available: Available
  used: Used
  expired: Expired

sanction:
  ban: Ban

login:
  active: Works
  unproven: Unproven
  dropped: Dropped

provider:
  google: Google
  apple: Apple
  kakao: Kakao
  naver: Naver
  password: Password

start:
  title: Merge another account with {{.Subject}}
  proposal: This only proposes the merge. Nothing moves yet.
  customer: Next you send the customer an invitation. They prove both accounts, read the preview and confirm.
  account: The other account
  stays: Which account stays? The customer can change this.
  this: This one, {{.Account}}
  that: The other one
  submit: Propose the merge
  done: The merge is proposed. Send the invitation next.

freeze:
  title: Freeze account {{.Subject}}
  decisions: All of its IDs stop spending points, using coupons, adding logins and merging, until it is unfrozen.
  facts: Payments, refunds and grants still apply.
  submit: Freeze the account
  done: The account is frozen.

unfreeze:
  title: Unfreeze account {{.Subject}}
  decisions: Whoever can sign in to it can spend points, use coupons, add logins and merge again.
  facts: What was refused meanwhile stays refused.
  submit: Unfreeze the account
  done: The account is unfrozen.

unlink:
  title: Unlink legacy account {{.Subject}}
  history: Account {{.Account}} stops seeing its orders at once.
  key: Its link key stops working, as do those of legacy accounts that were merged with it.
  never: The two are never linked automatically again.
  submit: Unlink
  done: "Unlinked. Reads of its history while the link stood: {{.Reads}}. The audit log has each."
  since: Linked

export:
  title: Export the data of account {{.Subject}}
  everything: You get one JSON file with all that onefold holds on this person, unmasked, for every merged ID and linked legacy account.
  care: Give it only to the account's holder. The export is recorded in the audit log.
  submit: Download
  error.invalid_request: This account holds too much for one download. Ask an admin to export it from the command line.

erase:
  title: Erase the data of account {{.Subject}}
  personal: The name, contacts, birth date and logins of every merged ID and linked legacy account are removed.
  books: IDs, points, orders and sanctions stay, so that the books add up.
  final: This cannot be undone.
  submit: Erase for good
  done: The personal data is erased.
  kept: These accounts may be the same person's, and were kept. This list is shown only once, so open each in a new tab and check it.
  frozen: This account is frozen, so its data may be evidence. Settle why it was frozen and unfreeze it first.

state:
  all: All
  proposed: Proposed
  reserved: Reserved
  transferring: Transferring
  completed: Completed
  cancelled: Cancelled
  reverting: Reverting
  reverted: Reverted
  needs_reconciliation: To reconcile
  reconciled: Reconciled
  stalled: Stalled

merges:
  lead: Each merge folds a source account into a target, and can be undone item by item.
  empty: No merges yet. Search for the customer's account, and start one from its page.
  none: No merge is in this state. Choose another tab to see the rest.

merge:
  title: Merge {{.Merge}}
  into: into
  source: Source
  target: Target
  victim: Taken over
  version: Version
  cancel: Cancel the merge
  undo: Undo
  abandon: Abandon the step
  resume: Resume
  reconcile: Reconcile
  invite: Send the invitation
  vouch: Vouch for an account
  is.stalled: This merge stalled at the step “{{.Step}}”. Fix the cause of the error below, then resume the merge, or undo it.
  is.reserved: Both accounts are reserved, and the merge waits for a worker. If it stays here, ask an admin whether one is running.
  is.working: Work is under way. This page keeps itself current.
  is.open: Something is left open between the two accounts. Neither can merge again until you reconcile it.
  is.proposed: This waits for the customer to prove both accounts and confirm. Send them the invitation if they have none.
  adjustments: Adjustments
  progress: "{{.Ended}} of {{.All}} steps"
  items:
    one: "{{.Count}} item"
    other: "{{.Count}} items"
  failures:
    one: Failed once.
    other: Failed {{.Count}} times in a row.
  had_failed: It had failed before it was given up.
  journal: Item journal
  no_journal: No item has moved. Each one is listed here when it does.
  proofs: Proofs
  no_proofs: Neither account has been proven. The customer does that from the invitation.

method:
  attested: Attested by your backend
  email: Code by email
  sms: Code by SMS
  login: Fresh login
  operator: Vouched for by two operators

stage:
  proposed: Proposed
  confirmed: Confirmed
  merge: Transfer
  undo: Undo
  reconcile: Reconciliation
  cancelled: Cancelled
  ended: Finished

phase:
  merge: Steps of the merge
  undo: Steps of the undo
  reconcile: Steps of the reconciliation

step_state:
  pending: Waiting
  running: Running
  done: Done
  failed: Failed
  skipped: Skipped
  abandoned: Abandoned

step:
  points: Move points
  debt: Move debt
  orders: Move orders
  entitlements: Move entitlements
  coupons: Move coupons
  sanctions: Move sanctions
  logins: Move logins
  links: Move legacy links
  repayment: Pay debt from the joint balance
  release: Reopen, and apply held facts
  participant: Merge in {{.Name}}
  undo_participant: Revert in {{.Name}}
  undo_uses: Return spending to its lots
  undo_rebook: Book spending on its own side
  undo_carry: Carry what a side cannot cover
  undo_adjust_lots: Post differences to points
  undo_adjust_debt: Post differences to debt
  undo_points: Return points
  undo_debt: Return debt
  undo_orders: Return orders
  undo_entitlements: Return entitlements
  undo_coupons: Return coupons
  undo_sanctions: Return sanctions
  undo_logins: Return logins
  undo_links: Return legacy links
  undo_release: Part the accounts
  undo_await_later: Wait for later undos
  takeover_sanctions: Lift the victim's new sanctions
  takeover_logins: Restore the victim's logins
  takeover_orders: Set aside orders paid since
  reconcile: Settle the adjustments

journal:
  moved: Moved
  returned: Returned
  adjusted: Adjusted
  carried: Left open
  resolved: Settled
  lifted: Lifted
  restored: Restored
  contested: Contested
  given: Given

adjustment:
  debtor: Owed by
  creditor: Owed to
  open: Open
  settled: Settled
  step: Abandoned step “{{.Step}}”
  participant: Not reversed in {{.Label}}

resolution:
  collect: Collect
  goodwill: Goodwill
  write_off: Write off
  repaid: Repaid

terms:
  title: The preview that was confirmed
  login: "{{.Provider}} login"
  outside: A warning from {{.Name}}
  no_warnings: No warnings were shown.
  more: And {{.N}} more warnings.

warning:
  debt: The merged account pays a debt
  left_behind: Left behind, out of use
  sanction: A sanction binds the merged account
  coupon_lost: A coupon is lost
  login_lost: A login stops working
  no_login: No login opens the merged account

invite:
  title: Invite the customer to merge {{.Subject}}
  link: The link leads to pages where the customer proves both accounts, reads the preview and confirms.
  harmless: It lasts 7 days, and grants nothing by itself.
  how: How should it reach them?
  ko: Send it in Korean
  en: Send it in English
  send_hint: To each account's verified email, or else its verified phone.
  copy: Only make the link
  copy_hint: You paste it into the ticket yourself.
  submit: Invite
  done: Here is the link for the customer. It lasts 7 days.
  sent: The invitation is on its way to {{.Contacts}}. You can pass the link on too.

vouch:
  title: Vouch for an account of merge {{.Subject}}
  when: Use this when the customer has lost an account's mailbox and phone, and has shown you in another way that it is theirs.
  second: It counts as that account's proof only once another operator approves it.
  account: Which account?
  reason: Evidence
  reason_hint: What you checked, for your colleague to judge. It goes into the audit log.
  submit: Ask for approval
  done: It waits for another operator's approval.
  error.wrong_state: That account has a request waiting already. Approve or reject that one first.

approvals:
  lead: An operator has vouched for a customer who lost their mailbox. A second one must agree.
  empty: Nothing waits for approval. To ask for one, open a proposed merge and vouch for an account.
  by: Vouched for by {{.Name}}
  own: Yours, so a colleague must approve it

approve:
  title: Approve the proof for account {{.Subject}}
  proof: The account counts as proven in this merge, although no code reached it.
  risk: Whoever proves the other account can then take all that this one holds. Approve only if the evidence convinces you.
  submit: Approve
  done: Approved. Tell the customer to go on from the invitation.

reject:
  title: Reject the proof for account {{.Subject}}
  proof: The account stays unproven. It can be vouched for again, with better evidence.
  submit: Reject
  done: Rejected.

reports:
  lead: A customer said that a merge was not their doing. The account was frozen at once.
  empty: No report is open. One appears when a customer follows “this wasn't me” in a merge notice.
  by: Reported by the customer
  no_note: The customer left no message.
  undo: Undo as a takeover

close:
  title: Close the report on account {{.Subject}}
  only: The report leaves the list.
  rest: This neither undoes the merge nor unfreezes the account. Do those on their own pages.
  submit: Close the report
  done: The report is closed. Unfreeze the account once it is safe.

support:
  voucher: Operator's proof
  report: Takeover report
  open: Open
  approved: Approved
  rejected: Rejected
  closed: Closed
  by: Decided by {{.Name}}

cancel:
  title: Cancel merge {{.Subject}}
  nothing: Nothing has moved, so neither account changes.
  invitation: The customer's invitation and proofs stop working. To merge later, start anew.
  submit: Cancel the merge
  done: The merge is cancelled.

undo:
  title: Undo merge {{.Subject}}
  mistake: It was a mistake
  takeover: "{{.Account}} was taken over"
  apart: The accounts become two again. An undo cannot itself be undone.
  sessions: Both are signed out everywhere. Coupons used and sanctions imposed while merged stay with both.
  spending: All spending since the merge counts as the other side's, and the victim's share of sanctions imposed since is lifted.
  logins: The victim's logins that served as proof must be proven anew. Those removed since come back.
  later: Later merges that are undone first
  class.cancel: Nothing has moved yet, so the merge is simply cancelled.
  class.compensate: Each account can be made whole. Nothing will be left to reconcile.
  class.reconcile: Not everything can be put back. What stays open will need reconciling after the undo.
  balances: Points after the undo
  nothing: Nothing.
  more: Only the first 50 items of each kind are listed. In all, the source will have {{.Orders}} orders, {{.Entitlements}} entitlements and {{.Coupons}} coupons again.
  submit: Undo the merge
  done: The undo has begun.
  later_about: Newest first. What follows shows the result after these.
  guarded: If the kind of undo or an amount that stays open changes before you confirm, nothing is done and you are asked again. Balances and items are shown as of now, and follow whatever is earned or spent meanwhile.
  blocked: "Merge {{.Merge}} came later and still stands: undo it first."
  open_later: Open the later merge

fate:
  goes_back: Goes back
  compensated: Is compensated
  stays_open: Stays open
  about.goes_back: Returned to the source, as it stands now.
  about.compensated: Corrected, so that each side bears its own spending.
  about.stays_open: Left for you to reconcile or review afterwards.

resume:
  title: Resume merge {{.Subject}}
  retry: The failed step is tried again. What it has done already is not repeated.
  again: If its cause is not fixed, the merge stalls again.
  submit: Resume
  done: The merge is resumed.

resume_all:
  title: Resume the merges that stalled at {{.Subject}}
  submit: Resume all
  done: "Merges resumed: {{.Resumed}}."

abandon:
  title: Abandon a step of merge {{.Subject}}
  step: The step “{{.Step}}” is never tried again, and the remaining steps run.
  open: Its work stays undone, as an open adjustment. Someone must finish it by hand, and then reconcile.
  needed: The books would not add up without this step. Fix the cause of its error, then resume.
  submit: Abandon the step
  done: The step is abandoned.

reconcile:
  title: Reconcile merge {{.Subject}}
  owes: "{{.Debtor}} spent {{.Amount}} points that belong to {{.Creditor}}."
  closes: Every open adjustment of this merge is closed for good. Finish any work by hand first.
  unblocks: Both accounts can merge again.
  who: Who bears the points?
  collect: The spender bears them, as debt if need be. The other account gets them back.
  goodwill: The company issues the points, so neither account loses any.
  write_off: Balances stay as they are. The account whose points were spent bears the loss.
  over_cap: Above {{.Cap}} points, only an admin can grant this.
  order: Who gets order {{.Order}}?
  stay: It has the order now.
  submit: Reconcile
  done: The reconciliation is recorded.
  owes_wallet: "{{.Debtor}} spent {{.Amount}} points of the wallet “{{.Wallet}}” that belong to {{.Creditor}}."
  victim: This settles a takeover, whose victim is {{.Account}}.
  taken_over: "{{.Account}} (the victim)"

outcome:
  linked: Linked
  staged: Staged
  review: Review
  unmatched: Unmatched
  excluded: Excluded

reason:
  person_key: Same person key
  person_key_despite_name: Same person key and birth date, another name
  person_key_despite_birth: Same person key and name, another birth date
  login: Same social login
  email_name: Same email and name
  email_birth: Same email and birth date
  phone_name_birth: Same phone, name and birth date
  phone_name: Same phone and name
  several_candidates: Several accounts match
  rival_accounts: Another legacy account matches too
  person_key_differs: The person keys differ
  name_and_birth_differ: The names and birth dates differ
  name_differs: The names differ
  birth_differs: The birth dates differ
  email_unconfirmed: Same email, with nothing to confirm it
  phone_unconfirmed: Same phone, with no name to confirm it
  dormant_phone: Same phone and name, on a dormant account
  survivor_missing: Merged into an account that was not exported
  nothing_shared: No account shares an identifier
  only_unverified: The shared contact is not verified
  another_person: The shared contact is another person's
  withdrawn: The account was withdrawn
  by_hand: Linked by an operator
  by_review: Linked in review
  legacy_merge: Merged with a linked legacy account
  name_changed: They match only since a name or birth date changed
  reissued: Came back from withdrawal with other details
  made_while_merged: Linked during a merge that was undone
  refused: An operator ruled out every candidate
  candidate_erased: Its only candidate was erased
  batch_reverted: Its batch was reverted
  undecided: Its import has not finished
  by_claim: Claimed and proven by the customer
  claim_contested: Claimed, but another account has or wants it
  claim_refused_before: Claimed, but ruled out before
  claim_contradicted: Claimed, but the details differ
  claim_of_second: Claimed as a second legacy account
  claim_of_dormant: Claimed by a code, on a dormant account
  claim_by_shared_contact: Claimed by a code to a shared contact
  claim_not_fresh: Claimed by a login that may not be fresh
  claim_of_unsettled: Claimed while its export is in doubt
  rival_erased: Another candidate was erased
  erased: Its data was erased

advice:
  several_candidates: One person may have signed up twice, or a family may share a contact. Choose the one that is surely theirs.
  rival_accounts: Check whether the other legacy accounts below are the same person's too.
  person_key_differs: A person key comes from an identity check, so these are most likely two people.
  name_and_birth_differ: They share an identifier, but little else. It may be a relative's.
  name_differs: It may be a changed or misspelt name, or a relative who shares the contact.
  birth_differs: It may be a typing slip or a lunar date, or a namesake.
  email_unconfirmed: There is no name or birth date to compare. Ask the customer about an old order if in doubt.
  phone_unconfirmed: There is no name to compare, and phone numbers are given out again.
  dormant_phone: The number may have a new owner of the same name, and there is no birth date to tell.
  survivor_missing: An export says that one of them was merged into an account that it does not have. Check the old system.
  name_changed: Someone could have edited their profile to match. Compare the former values.
  reissued: The old system may have given this ID to someone else.
  made_while_merged: The accounts are two again. Choose the one that this history belongs to.
  claim_contested: A customer proved it, but another account is linked to it or has claimed it too. Only one can have it.
  claim_refused_before: A customer proved it, but an operator had ruled this pair out. The audit log says why.
  claim_contradicted: A customer proved it, but the name, birth date or person key differs. It may be a relative's.
  claim_of_second: The customer proved it, and has another account of this system too. Check that both are theirs.
  claim_of_dormant: The code reached the old contact, but that may have a new owner by now.
  claim_by_shared_contact: The code reached a contact that other legacy accounts have too, so it may be a relative's.
  claim_not_fresh: The provider may only have remembered someone, and no code could be sent.
  claim_of_unsettled: A customer proved it, but its batch is not released, or its ID may have been given out anew.
  rival_erased: The erased account may have been the right one. Link only if this one is surely theirs.

reviews:
  lead: Legacy accounts that the rules would not link without a person. Customers who are waiting come first.
  open: "{{.N}} open"
  start: Start reviewing
  waiting: Customer waiting
  taken: With {{.Name}}
  empty: Nothing is left to review. New cases come from imports, first logins and customers' claims.
  none_free: No other case is free. Those that you skipped, or that a colleague took, return within 10 minutes.

case:
  title: Is this the same person?
  state.open: Open
  state.decided: Decided
  current: Current account
  note: Note (optional)
  link: Link to {{.Account}}
  nobody: Link to none
  skip: Skip
  effect: A link shows the old orders at once. Every candidate that you do not choose is ruled out for good.
  audited: Opening these records was recorded in the audit log.
  linked: The last case is linked to {{.Account}}.
  refused: The last case is closed without a link.
  was_linked: "{{.Name}} linked this to {{.Account}}. To change that, unlink it on the account's page."
  was_refused: "{{.Name}} closed this without a link. To change that, search for the legacy ID and link it by hand."
  taken: "{{.Name}} is reviewing this case. Skip to the next one."
  related: Related legacy accounts
  absorbed: Merged into this one
  error.wrong_state: The case has been decided already, or that account was withdrawn. Nothing was done.
  gone: Newer data has settled this case, so nothing was done.
  next: Go on to the next case

ground:
  records: Compared the records
  customer: Asked the customer
  orders: Checked the orders

batches:
  lead: Each import is a batch. Its links stay staged until a sample is checked and the batch is released.
  empty: Nothing has been imported. An admin imports the two exports with

batch:
  title: Batch {{.Batch}} · {{.System}}
  state.importing: Importing
  state.staged: Staged
  state.released: Released
  state.reverted: Reverted
  is.importing: The import is running. If it was cut off, an admin runs the same command again.
  is.staged: No customer sees these links yet. An admin draws a sample, you check it, and an admin releases the batch.
  is.reverted: This batch's links have ended. Import the files again for a new one.
  overridden: This batch was released without a sample that passed. A sample can still be drawn and checked.
  outcomes: Outcomes by reason
  no_outcomes: This import has changed no legacy account's outcome.
  bound_about: At 95% confidence, the share of a rule's links that are wrong is below its bound. 299 right in a row bring it under 1%.
  held_back: Held back
  lifted: Hold lifted
  passed: Passed
  checking: Being checked
  no_sample: No sample
  revert: Revert
  draw: Draw a sample
  release: Release
  check: Check the sample

sample:
  title: Sample check
  progress: "{{.Judged}} of {{.All}} checked"
  question: The rules linked these two. Are they the same person?
  right: Same person
  wrong: Not the same person
  effect: “Not the same person” ends this link for good, and holds back every link of its rule in this batch.
  judged_right: The last link is marked right.
  judged_wrong: The last link has ended, and its rule is held back.

draw:
  title: Draw a sample of batch {{.Subject}}
  random: Links of each rule are drawn at random, for people to check.
  kept: Links that were drawn before stay in the sample.
  size: Links for each rule
  hint: If all are right, 59 bound the errors below 5%, and 299 below 1%.
  submit: Draw
  done: The sample is drawn.
  error.invalid_request: Give a whole number from 1 to 10,000.

release:
  title: Release batch {{.Subject}}
  live: Its links go live, and customers see their old orders at once. Rules that are held back stay staged.
  recheck: Links are first checked against what has changed since the import. On a large batch that takes a while.
  unchecked: The sample has not passed
  override: Release without it
  override_hint: Nobody will have checked how many links are wrong. This goes on record.
  lift: Held-back rules to release all the same
  lift_hint: Each of these gave a wrong link in a sample.
  submit: Release the batch
  done: The batch is released.

revert:
  title: Revert batch {{.Subject}}
  links: Its links end at once, with those that first logins made under it, and its open reviews are dropped.
  kept: Accounts, orders and what people decided by hand stay.
  final: A reverted batch cannot be released. The files must be imported again.
  submit: Revert the batch
  done: The batch is reverted.

facts:
  lead: A held fact applies by itself once its account is ready. A parked one waits for you.
  tab.parked: Parked
  tab.held: All that are held
  none_parked: No fact is parked. A fact is parked when it keeps failing, or when it is sent to a retired ID.
  none_held: No fact is held. Every event that was accepted has been applied.
  once: It applies exactly once, and cannot be taken back from here.
  applied: The fact reached the ledger of {{.Account}}.
  still_held: The fact was tried, and is still held. The list says why.
  days: "{{.N}} days ago"
  hours: "{{.N}} h ago"
  minutes: "{{.N}} min ago"

retry:
  title: Retry event {{.Subject}}
  applies: The fact is applied to the account that {{.Account}} now belongs to.
  submit: Retry

reroute:
  title: Reroute event {{.Subject}}
  applies: The fact is applied to the account that you name, in place of {{.Account}}.
  account: Account to apply it to
  submit: Reroute

participants:
  lead: Your own systems that take a step in every merge. Their health is judged by the merges at their step.
  at: Merges at its step
  database: SQL database
  empty: No other system takes part in merges. An admin adds one with

health:
  healthy: No failures
  working: Working
  retrying: Retrying
  stalled: Failing

audit:
  lead: Who did what, and who read personal data. Notes may hold personal data, so revealing them is recorded too.
  from: From
  to: To
  filter: Filter
  empty: No record matches. Names and subjects must match exactly.
  clear: Clear the filters
  bad_date: A date could not be read. Write it as 2027-01-31.

chain:
  title: Chain of seals
  sound: No break found
  broken: Broken
  check: Check the whole chain
  records: Records
  recent: Newest 50 records, checked just now
  whole: Last check of the whole chain
  sealed: Intact
  sealed_through: Intact through record {{.N}}
  broken_after: Broken after record {{.N}}
  unfinished: Intact through record {{.N}}. Check again to go on.
  never: Not run here yet
  advice: A record was changed or removed outside onefold. Keep a copy of the database as it is, and have an admin run “onefold verify”.

topic:
  merge: Merges
  support: Reports and approvals
  account: Accounts and events
  link: Links and reviews
  batch: Batches
  access: Access
  setup: Configuration

did:
  merge.propose: Proposed a merge
  merge.invite: Made an invitation
  merge.prove: Proved an account
  merge.choose: Chose what moves
  merge.preview: Previewed a merge
  merge.confirm: Confirmed a merge
  merge.undo: Undid a merge
  merge.undo_takeover: Undid a takeover
  merge.resume: Resumed a merge
  merge.abandon_step: Abandoned a step
  merge.reconcile: Reconciled a merge
  voucher.open: Vouched for an account
  voucher.approve: Approved a proof
  voucher.reject: Rejected a proof
  report.open: Reported a takeover
  report.close: Closed a report
  case.list: Read reports or approvals
  login.prove: Proved a login
  account.reveal: Revealed personal data
  account.read_profile: Read a profile
  account.read_logins: Read logins
  account.read_links: Read an account's links
  account.read_history: Read legacy orders
  account.freeze: Froze an account
  account.unfreeze: Unfroze an account
  event.retry: Retried a fact
  event.reroute: Rerouted a fact
  payment.assign_order: Assigned a payment
  payment.map_customer: Mapped a payment customer
  link.create: Linked by hand
  link.first_login: Linked at first login
  link.remove: Unlinked
  link.read_history: Read orders by link key
  link.record_return: Recorded a return
  link.record_note: Recorded a note
  legacy.search: Searched
  legacy.read_account: Looked up a legacy account
  legacy.read_order: Looked up a legacy order
  legacy.leave_out: Left out a legacy account of an erased person
  legacy.export: Exported links
  review.list: Listed reviews
  review.read: Opened a review
  review.ask: Put a review first
  review.decide: Decided a review
  batch.import: Imported a batch
  batch.dry_run: Tried an import
  batch.sample: Drew a sample
  batch.read_sample: Read a sample
  batch.judge_right: Judged a link right
  batch.judge_wrong: Judged a link wrong
  batch.release: Released a batch
  batch.override: Released by override
  batch.revert: Reverted a batch
  console.sign_in: Signed in
  console.sign_out: Signed out
  key.create: Made a key
  key.expire: Set a key's expiry
  key.revoke: Revoked a key
  audit.reveal: Revealed audit notes
  audit.check: Checked the chain
  changes.read: Read the change feed
  participant.add: Added a participant
  participant.remove: Removed a participant
  webhook.add: Added a webhook
  webhook.remove: Removed a webhook
  payment connection.add: Added a payment provider
  payment connection.remove: Removed a payment provider
  claim.send_code: Asked for a claim's code
  claim.try_password: Tried a legacy password
  link.claim: Claimed a legacy account
  account.hand_over: Handed a customer over
  merge.read_profiles: Read both profiles
  merge.send_code: Asked for a code
  person.erase: Erased a person
  person.export: Exported a person
  person.purge: Purged erased books
  encryption.propose: Added an encryption key
  encryption.rotate: Changed the encryption key
  encryption.finish: Finished a key rotation
  database.restore: Restored a backup
  link.compare: Compared two records
  person.explain_export: Gave the reason for an export

item:
  points: Points
  debt: Debt
  orders: Order
  entitlements: Entitlement
  coupons: Coupon
  sanctions: Sanction
  logins: Login
  links: Legacy link
