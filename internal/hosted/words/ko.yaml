steps: {label: 진행 단계, prove: 1. 본인 확인, choose: 2. 선택, preview: 3. 최종 확인}
help: {question: "도움이 필요하신가요?", contact: 고객센터 문의}
return: {to: "{{.Company}} 사이트로 돌아가기", plain: 사이트로 돌아가기}
account: {place1: 첫 번째 계정, place2: 두 번째 계정, unnamed: 이메일이 없는 계정}

prove:
  title: 두 계정 모두 본인 확인이 필요해요
  text: 먼저 각 계정이 본인의 계정인지 확인할게요. 통합하기 전에 무엇이 달라지는지 미리 보여 드려요.
  proven: 확인 완료
  vouched: 고객센터 확인 완료
  send:
    email: "이메일로 인증번호 받기 ({{.To}})"
    sms: "문자로 인증번호 받기 ({{.To}})"
  signin: "{{.Provider}} 계정으로 로그인"
  needs_code: 로그인은 확인했지만 방금 직접 로그인하셨는지는 알 수 없어요. 다른 방법으로 한 번 더 확인해 주세요.
  shared: 두 계정에 함께 등록된 이메일이나 휴대폰 번호로는 한 계정만 확인할 수 있어요.
  bystander: 두 계정 모두 본인 확인이 되어 있어요. 이 브라우저에서 계속하려면 한 계정은 직접 확인해 주세요. 어려우시면 고객센터에서 통합을 마무리해 드려요.
  no_way: 이 계정은 여기서 본인 확인을 할 수 없어요. 고객센터에서 확인을 받으신 뒤 이 링크를 다시 열어 주세요.
  lost: 등록한 이메일이나 휴대폰을 더 이상 쓸 수 없나요? 고객센터에서 본인 확인을 도와드려요.
  continue: 다음
code:
  label: 인증번호 6자리
  sent: "받는 곳: {{.To}} · 10분 안에 이 화면에 입력해 주세요."
  check: 확인
  again: 인증번호 다시 받기

choose:
  title: 남길 계정과 옮길 항목을 골라 주세요
  text: 아직은 아무것도 바뀌지 않아요. 다음 화면에서 결과를 확인할 수 있어요.
  keep: 어느 계정을 남길까요?
  keep_hint: 남기는 계정의 이름, 이메일, 휴대폰 번호를 계속 사용해요.
  conflict: "두 계정 모두 {{.Provider}} 로그인이 있어요. 어느 쪽을 남길까요?"
  orders: {other: "주문 {{.Count}}건"}
  both: 둘 다 남기기
  only1: 첫 번째 계정의 로그인만
  only2: 두 번째 계정의 로그인만
  move: 남기지 않는 계정에서 무엇을 옮길까요?
  move_hint: 주문 내역은 항상 옮겨져요. 선택을 해제한 항목은 통합 후에 쓸 수 없어요.
  continue: 결과 미리 보기
asset:
  points: 포인트
  orders: 주문 내역
  coupons: 사용하지 않은 쿠폰
  entitlements: 구매한 상품·이용권
  links: 이전 사이트의 주문 내역
  logins: 로그인 수단
unit:
  orders: {other: "{{.Count}}건"}
  entitlements: {other: "{{.Count}}개"}
  coupons: {other: "{{.Count}}장"}
  links: {other: "계정 {{.Count}}개"}

preview:
  title: 결과를 확인하고 통합해 주세요
  text: 통합하면 아래 내용 그대로 적용돼요.
  blocked: 아직 통합할 수 없어요
  after: 통합 후 내 계정
  coupons: 쿠폰(사용한 쿠폰 포함)
  lost: 사라지는 것
  restricted: 함께 넘어오는 제한
  irreversible: 되돌릴 수 없는 것
  confirm: 계정 통합하기
  again: 다시 확인하기
  change: 선택 바꾸기
blocker:
  login_conflict: "두 계정 모두 {{.Provider}} 로그인이 있어요."
  choose: 어느 쪽을 남길지 골라 주세요.
  frozen: 한 계정이 보호를 위해 잠겨 있어요. 고객센터에서 잠금을 푼 뒤 다시 확인해 주세요.
  open_adjustment: 지난 통합의 정산이 아직 끝나지 않았어요. 고객센터에서 정산을 마친 뒤 다시 확인해 주세요.
  too_many_accounts: 이미 너무 많은 계정이 통합되어 있어요. 고객센터에 문의해 주세요.
  participant_unreachable: 일부 시스템이 응답하지 않고 있어요. 몇 분 뒤에 다시 확인해 주세요.
  policy_outdated: 시스템 점검으로 계정 통합을 잠시 멈췄어요. 나중에 다시 시도하거나 고객센터에 문의해 주세요.
  unfit_target: 남기기로 한 계정으로 옮길 수 없는 항목이 있어요. 남길 계정을 바꾸거나 고객센터에 문의해 주세요.
  then: 해결하신 뒤 다시 확인해 주세요.
login:
  active: 계속 사용
  unproven: 일시 중지 예정
  dropped: 사용 중단
  keep: "{{.Provider}} 계정으로 로그인하고 계속 쓰기"
  later: 통합 후에 다시 쓰려면 다른 방법으로 로그인한 뒤 계정 설정에서 추가해 주세요.
  none: 이대로 통합하면 위의 어떤 수단으로도 로그인할 수 없어요. 하나를 남기거나, 다른 로그인 방법이 있는지 확인해 주세요.
lost:
  profile: "{{.Account}}의 이름, 이메일, 휴대폰 번호는 더 이상 쓰이지 않아요."
  points: "{{.Wallet}} {{.Amount}}: 옮겨지지 않아 쓸 수 없게 돼요."
  entitlements: {other: "구매한 상품·이용권 {{.Count}}개는 옮겨지지 않아 쓸 수 없어요."}
  links: 남기지 않는 계정에 연결된 이전 사이트의 주문 내역은 볼 수 없어요.
  rows:
    target: "{{.Label}}: 두 계정에 같은 항목이 있으면 남기는 계정의 것만 유지돼요."
    source: "{{.Label}}: 두 계정에 같은 항목이 있으면 남기지 않는 계정의 것만 유지돼요."
    combined: "{{.Label}}: 두 계정에 같은 항목이 있으면 하나로 합쳐져요."
    ties: "{{.Label}}: 두 계정 사이의 항목은 삭제돼요."
    revoked: "{{.Label}}: 남기지 않는 계정의 것은 더 이상 쓸 수 없어요."
    kept: "{{.Label}}: 남기지 않는 계정의 것은 옮겨지지 않아요."
  coupon:
    used: "{{.Code}} 쿠폰은 한 계정에서 이미 사용해서 사용 완료로 처리돼요."
    left: "{{.Code}} 쿠폰은 옮겨지지 않아요."
    twice: "{{.Code}} 쿠폰은 두 계정 모두에 있지만 한 번만 쓸 수 있어요."
  more: 항목이 많아 여기에 다 보여 드리지 못했어요. 나머지는 고객센터에서 안내해 드려요.
restricted:
  always: "{{.Kind}}: 통합한 계정에 기한 없이 적용돼요."
  until: "{{.Kind}}: 통합한 계정에 {{.Date}}까지 적용돼요."
  debt: "{{.Wallet}}: 한 계정의 잔액이 마이너스여서 통합한 잔액에서 차감돼요."
irreversible:
  sessions_revoked: 두 계정 모두 모든 기기에서 로그아웃돼요.
  shared_from_now: 통합 후에 사용한 쿠폰과 새로 받은 이용 제한은 나중에 계정을 다시 나누더라도 두 계정 모두에 남아요.

progress:
  title: 계정을 통합하고 있어요
  steps: "{{.All}}단계 중 {{.Done}}단계 완료"
  text: 보통 몇 초면 끝나요. 이 화면을 닫아도 계속 진행돼요.
  stalled: 평소보다 오래 걸리고 있어 고객센터에서 확인할 예정이에요. 사라지는 것은 없으니 이 화면을 닫으셔도 돼요.
receipt:
  title: 계정 통합이 끝났어요
  text: 보안을 위해 모든 기기에서 로그아웃되었어요. 다시 로그인해 주세요.
  label: 처리 내역
  account: 내 계정
  moved: {orders: 옮긴 주문, entitlements: 옮긴 상품·이용권, coupons: 옮긴 쿠폰, links: 옮긴 이전 주문 내역}
  date: 통합 일시
  reference: 접수 번호
  paused: "본인 확인 전까지 일시 중지된 로그인:"
  resume: 지금 확인하기

report:
  title: 직접 통합하신 게 아닌가요?
  text: "{{.Time}}에 고객님의 계정이 다른 계정과 통합되었어요. 직접 하신 일이 아니라면 누군가 계정에 접근했을 수 있어요."
  freeze: 계정을 바로 잠가서 아무도 포인트와 쿠폰을 쓸 수 없게 해요.
  case: 고객센터에서 확인한 뒤 계정을 다시 나눌 수 있어요.
  undone: 두 계정은 이미 다시 나뉘었어요. 어떤 일이 있었는지 고객센터에서 확인해요.
  note: 어떤 일이 있었나요? (선택)
  note_hint: 연락받으실 방법도 적어 주세요. 비밀번호는 적지 마세요.
  send: 제가 하지 않았어요. 계정 잠그기
  mine: 직접 통합하신 게 맞다면 이 화면을 닫아 주세요.

claim:
  title: 이전 주문 내역 찾기
  text: 이전 사이트에서 쓰시던 계정을 알려 주시면 주문 내역을 지금 계정에 연결해 드려요.
  text_for: "이전 사이트에서 쓰시던 계정을 알려 주시면 주문 내역을 {{.Account}} 계정에 연결해 드려요."
  linked: 이미 연결된 이전 주문 내역이 있어요.
  pending: 요청하신 이전 계정을 담당자가 확인하고 있어요. 다시 요청하지 않으셔도 돼요.
  see: 주문 내역 보기
  system: 어느 사이트였나요?
  name: 이전 아이디, 이메일 또는 휴대폰 번호
  password: 이전 비밀번호
  find: 주문 내역 찾기
  forgot: 비밀번호 대신 인증번호 받기
  send: 인증번호 받기
  social: 간편 로그인을 쓰셨다면
  lost: 어떤 방법도 쓸 수 없나요? 이전 주문 번호와 함께 고객센터에 문의해 주세요.
  code_title: 인증번호를 입력해 주세요
  code_text: "입력하신 정보({{.Name}})와 일치하는 이전 계정이 있다면 그 계정의 이메일이나 휴대폰으로 인증번호를 보냈어요. 10분 안에 이 화면에 입력해 주세요."
  code_after_login: 이전 계정을 찾았지만 방금 직접 로그인하셨는지는 알 수 없어요. 그 계정의 이메일이나 휴대폰으로 보낸 인증번호로 한 번 더 확인해 주세요.
  another_way: 다른 방법으로 찾기
orders:
  title: 이전 주문 내역
  number: "주문 {{.Number}}"
  more: {other: "외 {{.Count}}개"}
  none: 보여 드릴 이전 주문이 없어요. 주문하신 적이 있다면 다른 이전 계정에 있을 수 있어요.
  older: 더 오래된 주문 보기
  another: 다른 이전 계정도 찾기
logins:
  title: 로그인 수단 확인
  text: 계정을 통합하면서 일시 중지된 로그인 수단이에요. 한 번 로그인하시면 다시 쓸 수 있어요.
  none: 확인이 필요한 로그인 수단이 없어요.

flash:
  wrong_code: 인증번호가 맞지 않아요. 가장 최근에 받은 번호를 다시 입력해 주세요.
  code_expired: 인증번호가 만료되었거나 여러 번 틀렸어요. 인증번호를 다시 받아 주세요.
  too_many_tries: {other: "시도 횟수가 너무 많아요. {{.Count}}분 뒤에 다시 시도해 주세요."}
  shared_contact: 그 이메일이나 휴대폰 번호로는 이미 다른 계정을 확인했어요. 이 계정은 다른 방법으로 확인해 주세요.
  no_contact: 그곳으로는 인증번호를 보낼 수 없어요. 다른 방법을 이용해 주세요.
  not_proven: 입력하신 정보로는 이전 계정을 확인할 수 없어요. 다시 입력하거나 다른 방법을 이용해 주세요.
  proof_expired: 계속하려면 두 계정 모두 본인 확인이 필요해요. 본인 확인은 진행한 브라우저에서 30분 동안만 유효해요.
  preview_stale: 그사이 달라진 내용이 있어 통합하지 않았어요. 결과를 다시 확인해 주세요.
  invalid: 입력한 내용이 비어 있거나 너무 길어요. 다시 확인해 주세요.
  sent_again: 인증번호를 보냈어요. 가장 최근에 받은 번호를 입력해 주세요.
  just_sent: 조금 전에 인증번호를 보냈어요. 30초가 지나도 오지 않으면 다시 요청해 주세요.
  signin_failed: 로그인이 끝나지 않았어요. 다시 시도하거나 다른 방법을 이용해 주세요.
  other_login: 이 계정에 연결된 로그인이 아니에요. 이 계정에 연결된 소셜 계정으로 다시 로그인해 주세요.
  login_kept: 확인했어요. 이 로그인은 통합 후에도 계속 쓸 수 있어요.
  login_resumed: 확인했어요. 이 로그인을 다시 쓸 수 있어요.
  linked: 이전 계정을 연결했어요. 앞으로 주문 내역에서 언제든 보실 수 있어요.

ending:
  bad_link: {title: 열 수 없는 링크예요, text: 링크 전체를 복사했는지 확인하거나 새 링크를 요청해 주세요.}
  old_link: {title: 링크가 만료되었어요, text: 보안을 위해 링크는 정해진 시간 동안만 쓸 수 있어요. 사이트에서 처음부터 다시 시작하거나 고객센터에 새 링크를 요청해 주세요.}
  signin_lost: {title: 로그인이 끝나지 않았어요, text: 바뀐 것은 없어요. 받으신 링크를 다시 열어 계속해 주세요.}
  foreign_form: {title: 요청을 처리하지 못했어요, text: "바뀐 것은 없어요. 쿠키가 허용되어 있는지 확인하고, 이전 화면을 새로 고친 뒤 다시 시도해 주세요."}
  same_account: {title: 이미 하나의 계정이에요, text: 더 통합할 것이 없어요. 평소처럼 로그인해 주세요.}
  busy: {title: 계정을 처리하고 있어요, text: 다른 통합이 진행 중이에요. 잠시 뒤에 이 화면을 새로 고쳐 주세요.}
  frozen: {title: 계정이 잠겨 있어요, text: 계정을 보호하기 위해 잠갔어요. 고객센터에서 잠금을 푼 뒤 다시 시도해 주세요.}
  changed: {title: 더 이상 쓸 수 없는 링크예요, text: 링크를 만든 뒤에 계정 상태가 바뀌었어요. 고객센터에 새 링크를 요청해 주세요.}
  failed: {title: 일시적인 문제가 생겼어요, text: 잠시 뒤에 이 화면을 새로 고쳐 진행 상황을 확인해 주세요.}
  cancelled: {title: 통합이 취소되었어요, text: 두 계정 모두 그대로예요. 다시 통합하려면 고객센터에 새 링크를 요청해 주세요.}
  used: {title: 이미 사용한 링크예요, text: 처리 내역은 통합을 진행한 브라우저에서 볼 수 있어요. 직접 진행하신 게 아니라면 바로 고객센터에 알려 주세요.}
  undone: {title: 통합을 되돌렸어요, text: 고객센터에서 두 계정을 다시 나눴어요. 궁금한 점은 고객센터에 문의해 주세요.}
  reported: {title: 계정을 잠갔어요, text: 이제 아무도 이 계정의 포인트와 쿠폰을 쓸 수 없어요. 고객센터에서 확인하는 동안 이메일과 휴대폰을 다른 사람이 쓰고 있지 않은지 살펴봐 주세요.}
  report_closed: {title: 고객센터에서 확인을 마쳤어요, text: 신고 처리가 끝났어요. 아직 문제가 있다면 아래 접수 번호와 함께 고객센터에 문의해 주세요.}
  review: {title: 담당자가 확인해 드릴게요, text: 필요한 정보는 모두 받았어요. 일부 계정은 담당자가 직접 확인한 뒤에 연결해요. 확인이 끝나면 주문 내역에 이전 주문이 나타나요.}

provider: {google: Google, apple: Apple, kakao: 카카오, naver: 네이버, facebook: Facebook, password: 비밀번호, email: 이메일, phone: 휴대폰}
wallet: {points: 포인트}
sanction: {ban: 이용 정지, named: "이용 제한({{.Kind}})"}
status: {paid: 결제 완료, completed: 구매 확정, delivered: 배송 완료, shipped: 배송 중, pending: 결제 대기, processing: 상품 준비 중, cancelled: 주문 취소, canceled: 주문 취소, refunded: 환불 완료, returned: 반품 완료}
