demo:
  title: Try onefold
  text: Everything here is the real product, on made-up data that goes when you stop the demo. Codes and notices arrive in the demo's inbox, so open that first.
  open_inbox: Open the inbox in a new tab
  failed: That didn't work
  console:
    title: Work in the console
    text: Two weeks of a shop are waiting, with a stalled merge, a takeover report and links to review. Search for u_1000 to see an account with a past.
    start: Open the console
  merge:
    title: Merge two accounts
    text: A customer signed up twice, and support has sent her a link. Verify both accounts, see what she gains and loses, and confirm.
    start: Open the invitation
  claim:
    title: Find past orders
    text: A customer's old account had another email, so the migration could not link it. She proves it by its password or by a code.
    name: "Her old ID:"
    password: "Her old password:"
    start: Go to the claim page
inbox:
  title: Inbox
  text: Mail and text messages to every customer, newest first. Nothing leaves this machine.
  empty: Nothing yet. New messages appear here by themselves.
  follow: Open the link
