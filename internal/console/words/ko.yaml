plain: "{{.Text}}"

frame:
  name: onefold 콘솔
  sections: 메뉴
  sign_out: 로그아웃
  link: 링크
  copy: 복사
  copied: 복사됨
  raw_error: 오류 원문 보기

nav:
  home: 홈
  merges: 계정 통합
  reports: 도용 신고
  approvals: 승인 요청
  reviews: 연결 검토
  batches: 이관 배치
  facts: 보류 이벤트
  participants: 연동 시스템
  audit: 감사 로그

role:
  admin: 관리자
  support: 상담원
  auditor: 감사자
  service: 서비스
  customer: 고객

actor:
  command line: 명령줄
  worker: 백그라운드 작업
  customer: 고객

pager:
  name: 페이지 이동
  first: 처음으로
  next: 다음 페이지

sign_in:
  title: 콘솔 로그인
  provider: 회사 계정으로 로그인
  guest: "{{.Role}} 권한으로 데모 둘러보기"
  or: 또는
  key: 개인 키
  hint: 키가 없으면 관리자에게 발급을 요청해 주세요.
  submit: 로그인
  signed_out: 로그아웃되었습니다.
  expired: 세션이 만료되어 요청을 처리하지 않았습니다. 다시 로그인한 뒤 시도해 주세요.
  bad_key: 등록되지 않았거나 만료 또는 폐기된 키입니다. 키를 확인하시거나 관리자에게 재발급을 요청해 주세요.
  service_key: 서비스용 키로는 로그인할 수 없습니다. 본인 이름으로 발급된 키를 사용해 주세요.
  provider_down: 회사 로그인 서비스가 응답하지 않습니다. 잠시 후 다시 시도하시거나 개인 키로 로그인해 주세요.
  declined: 로그인이 완료되지 않았습니다. 다시 시도해 주세요.
  no_role: 콘솔 이용 권한이 없는 계정입니다. 관리자에게 권한을 요청해 주세요.

failure:
  forbidden: 권한이 없습니다
  missing: 찾을 수 없습니다
  conflict: 지금은 처리할 수 없습니다
  failed: 요청을 처리하지 못했습니다
  back: 돌아가기

error:
  foreign_form: 이 콘솔에서 보낸 요청이 아니거나 쿠키가 꺼져 있어 처리하지 않았습니다. 페이지를 새로 열어 주세요.
  invalid_request: 입력한 값이나 주소가 올바르지 않습니다. 확인 후 다시 시도해 주세요.
  unauthorized: 세션이 만료되었습니다. 다시 로그인해 주세요.
  forbidden: 현재 권한으로는 이용할 수 없습니다. 관리자에게 처리나 권한 변경을 요청해 주세요.
  not_found: 없는 페이지이거나 이미 처리된 항목입니다. 주소를 확인하시거나 검색을 이용해 주세요.
  unknown_account: 해당 ID의 계정이 없습니다. 철자와 대소문자를 확인하시거나 이메일, 전화번호로 검색해 주세요.
  unknown_merge: 해당 접수 번호의 통합 건이 없습니다. 계정 페이지에서 찾아 주세요.
  unknown_event: 해당 ID의 이벤트가 없습니다. 목록을 다시 확인해 주세요.
  retired_account: 보관 기간이 지난 통합된 ID입니다. 현재 대표 ID를 사용해 주세요.
  account_busy: 해당 계정에서 다른 통합 또는 되돌리기가 진행 중입니다. 끝난 뒤 다시 시도해 주세요.
  same_account: 두 ID는 이미 같은 계정이어서 통합할 필요가 없습니다.
  already_merged: 이미 다른 계정에 통합된 ID입니다. 그 계정의 대표 ID를 입력해 주세요.
  merge_conflict: 이 화면에서는 이미 통합을 시작했습니다. 새로 시작하려면 페이지를 다시 열어 주세요.
  version_conflict: 페이지를 연 뒤에 내용이 바뀌어 처리하지 않았습니다. 현재 상태를 확인하고 다시 결정해 주세요.
  wrong_state: 이미 처리되었거나 상태가 바뀌어 요청을 처리하지 않았습니다. 돌아가서 현재 상태를 확인해 주세요.
  later_merge: 이 계정에는 이후에 진행된 통합이 있습니다. 계정 페이지에서 그 통합부터 되돌려 주세요.
  sample_required: 표본 검사를 통과하지 않았습니다. 표본을 추출해 모두 검사하시거나, 검사 없이 반영하기를 선택해 주세요.
  already_linked: 이미 다른 계정에 연결된 구 시스템 계정입니다. 그 계정에서 연결을 먼저 해제해 주세요.
  review_taken: 다른 담당자가 검토 중이어서 처리하지 않았습니다. 다음 건으로 넘어가 주세요.
  frozen: 잠긴 계정입니다. 먼저 잠금을 해제해 주세요.
  proof_invalid: 요청 이후 계정이 통합되거나 분리되었습니다. 반려한 뒤 다시 요청해 주세요.
  not_configured: 외부 접속 주소가 설정되지 않았습니다. 관리자에게 --public-url 설정을 요청해 주세요.
  no_contact: 두 계정 모두 발송할 수 있는 인증된 연락처가 없습니다. 링크만 만들어 직접 전달해 주세요.
  overloaded: 서버에 요청이 몰리고 있습니다. 잠시 후 다시 시도해 주세요.
  unavailable: 데이터베이스 응답이 늦어지고 있습니다. 새로고침해 반영 여부를 확인한 뒤 다시 시도해 주세요.
  internal_error: 시스템 오류가 발생했습니다. 계속되면 관리자에게 서버 로그 확인을 요청해 주세요.
  too_many_tries: 이 계정에 대한 요청 횟수가 너무 많습니다. 잠시 후 다시 시도해 주세요.
  erased_account: 개인정보가 파기된 계정은 통합하거나 연결할 수 없습니다. 다른 계정을 선택해 주세요.

dialog:
  back: 돌아가기
  effects: 이렇게 처리됩니다
  reason: 사유
  reason_hint: 담당자 이름과 함께 감사 로그에 기록됩니다.
  no_reason: 감사 로그에 남길 사유를 입력해 주세요.
  long_reason: 사유는 2,000자 이내로 입력해 주세요.
  incomplete: 입력하거나 선택하지 않은 항목이 있습니다. 확인해 주세요.
  account_hint: ID를 정확히 입력해 주세요. 이메일이나 전화번호로 검색하면 찾을 수 있습니다.

curtain:
  open: 마스킹 해제
  close: 다시 가리기
  closed: 마스킹을 해제하면 감사 로그에 기록됩니다.
  opened: 열람 기록이 남았습니다. 5분 뒤부터 다시 가려집니다.

column:
  merge: 접수 번호
  account: 계정
  accounts: 계정
  state: 상태
  proposed: 접수 일시
  what: 항목
  amount: 수량
  order: 주문번호
  system: 시스템
  ordered: 주문 일시
  total: 결제 금액
  refunded: 환불 금액
  legacy: 구 시스템 계정
  outcome: 결과
  generation: 세대
  time: 일시
  kind: 구분
  event: 이벤트
  origin: 원래 계정
  product: 상품
  code: 쿠폰 코드
  until: 만료 일시
  step: 단계
  item: 항목
  reason: 사유
  candidates: 후보 계정
  opened: 접수 일시
  batch: 배치
  imported: 가져온 일시
  rule: 연결 규칙
  checked: 일치 / 표본
  wrong: 오연결
  bound: 오류율 상한
  since: 보류 일시
  actor: 수행자
  action: 작업
  subject: 대상
  note: 메모

field:
  name: 이름
  former_name: 변경 전 이름
  birth_date: 생년월일
  former_birth_date: 변경 전 생년월일
  email: 이메일
  phone: 전화번호
  person_key: 본인확인 정보(CI)
  logins: 소셜 로그인
  last_seen: 최근 접속

note:
  same: 일치
  differs: 불일치
  unverified: 미인증
  dormant: 휴면

home:
  needs: 확인이 필요한 항목
  calm: 지금은 확인할 항목이 없습니다
  none: 처리할 건 없음
  chart: 최근 14일 통합·보류 현황
  merges: 확정된 통합
  holds: 보류된 이벤트
  recent: 최근 통합
  all: 전체 보기

queue:
  reports: 도용 신고
  stalled: 중단된 통합
  adjustments: 정산 대기
  parked: 수동 처리 이벤트
  approvals: 승인 요청
  reviews: 연결 검토
  todo.reports: 신고 내용 확인
  todo.stalled: 재개 또는 되돌리기
  todo.adjustments: 정산 방법 선택
  todo.parked: 재시도 또는 계정 변경
  todo.approvals: 승인 또는 반려
  todo.reviews: 비교 후 연결 결정

search:
  title: 검색
  placeholder: ID, 이메일, 전화번호, 구 시스템 ID, 연결 키, 주문번호
  how: 계정 ID(통합된 ID 포함), 이메일, 전화번호, 구 시스템 ID, 연결 키, 주문번호, 통합 접수 번호, 이벤트 ID 중 하나를 끝까지 입력해 주세요. 개인정보는 암호화되어 있어 이름이나 일부 값으로는 검색할 수 없습니다.
  nothing: ‘{{.Query}}’ 검색 결과가 없습니다
  found: ‘{{.Query}}’ 검색 결과입니다. 검색 내역은 감사 로그에 기록됩니다.
  more: 같은 값을 쓰는 계정이 많아 일부만 표시합니다. 다른 정보로 검색해 주세요.
  too_long: 검색어가 너무 깁니다. 한 번에 하나의 값만 검색해 주세요.
  open_case: 검토 건 열기
  open_batch: 배치 보기
  link: 직접 연결
  orders: 주문·이벤트
  order: 이 번호의 주문이 있는 계정
  event: 이 ID의 이벤트를 받은 계정

link:
  title: "구 시스템 계정 연결: {{.Subject}}"
  history: "{{.Account}} 계정에서 구 시스템 계정의 주문 내역을 바로 볼 수 있게 됩니다."
  risk: 잘못 연결하면 다른 사람의 주문이 노출됩니다. 같은 사람임이 확실할 때만 연결해 주세요.
  account: 연결할 계정 ID
  submit: 연결
  done: 구 시스템 계정을 연결했습니다.
  error.wrong_state: 탈퇴한 계정은 연결할 수 없습니다. ID를 확인해 주세요.

compare:
  title: "구 시스템 계정 연결: {{.Subject}}"
  next: 아직 연결하지 않습니다. 다음 화면에서 두 계정의 정보를 비교한 뒤 결정합니다.
  submit: 정보 비교
  done: 연결하기 전에 두 계정의 정보를 비교해 주세요. 열람 기록은 감사 로그에 남습니다.

account:
  title: 계정 {{.Account}}
  old: "{{.Old}} 계정은 {{.Account}} 계정에 통합되었습니다. 통합된 계정을 보여 드립니다."
  is_frozen: 잠긴 계정입니다. 포인트·쿠폰 사용, 로그인 수단 추가, 계정 통합을 할 수 없습니다.
  running: 진행 중인 통합이 있습니다.
  ids: ID 수
  links: 구 시스템 계정
  personal: 개인정보
  old_id: 통합된 ID
  representative: 대표 ID
  family: ID 통합 경로
  generation_short: "{{.N}}세대"
  hidden: 그림에 표시하지 못한 ID {{.N}}개는 개인정보 영역에서 확인하실 수 있습니다.
  on_record: 등록됨
  no_logins: 등록된 로그인 수단이 없습니다.
  no_links: 연결된 구 시스템 계정이 없습니다. 구 시스템 ID로 검색해 직접 연결할 수 있습니다.
  in_force: 적용 중
  ended: 종료
  history_masked: 구 시스템 주문은 개인정보입니다. 마스킹을 해제하면 열람 기록을 남기고 보여 드립니다.
  merge: 통합 시작
  freeze: 계정 잠금
  unfreeze: 잠금 해제
  export: 개인정보 내려받기
  erase: 개인정보 파기
  state.active: 정상
  state.merging: 통합 중
  state.merged: 통합된 ID
  state.frozen: 잠김
  tab.timeline: 타임라인
  tab.points: 포인트
  tab.orders: 주문
  tab.entitlements: 이용권
  tab.coupons: 쿠폰
  tab.sanctions: 제재
  tab.history: 구 시스템 주문
  empty.points: 포인트 내역이 없습니다. 적립하거나 사용하면 이곳에 표시됩니다.
  empty.orders: 주문이 없습니다. 이관 전 주문은 구 시스템 주문 탭에서 확인해 주세요.
  empty.entitlements: 이용권이 없습니다. 상품이 포함된 주문이 결제되면 표시됩니다.
  empty.coupons: 쿠폰이 없습니다. 발급되면 이곳에 표시됩니다.
  empty.sanctions: 제재 이력이 없습니다.
  empty.history: 구 시스템 주문이 없습니다. 고객이 찾는 주문이 있다면 예전 이메일이나 주문번호로 검색해 주세요.
  state.erased: 파기됨
  more: 개인정보 요청 처리
  is_banned: 이용 정지된 계정입니다.
  frozen_by: 잠금 처리자 {{.Name}}
  reported: "{{.Account}} 계정의 도용 신고가 아직 종결되지 않았습니다."

timeline:
  reached: "{{.From}} 계정으로 수신, {{.Ledger}} 원장 {{.Generation}}세대에 반영"
  sent: "{{.From}} 계정으로 수신"
  proposed: 통합 접수
  merged: 계정 통합
  split: 계정 분리
  linked: 구 시스템 계정 연결
  empty: 아직 기록이 없습니다. 이벤트, 통합, 연결 내역이 이곳에 표시됩니다.

event:
  order.paid: 주문 결제
  order.refunded: 주문 환불
  order.cancelled: 주문 취소
  order.disputed: 결제 이의 제기
  order.dispute_won: 이의 제기 기각
  order.dispute_lost: 이의 제기 인정
  entitlement.granted: 이용권 지급
  points.granted: 포인트 적립
  points.spent: 포인트 사용
  coupon.granted: 쿠폰 발급
  coupon.redeemed: 쿠폰 사용
  sanction.imposed: 제재 부과
  sanction.lifted: 제재 해제
  login.added: 로그인 수단 추가
  login.removed: 로그인 수단 삭제
  opening.order: 주문 이관
  opening.lot: 포인트 이관
  opening.debt: 미회수 포인트 이관
  opening.coupon_use: 쿠폰 사용 내역 이관
  opening.login: 로그인 수단 이관

status:
  held: 보류
  refused: 거절
  parked: 수동 처리

why:
  merging: 통합이 끝나면 반영
  unknown_account: 계정이 생성되면 반영
  retired_account: 보관 기간이 지난 ID로 수신
  insufficient_points: 포인트 부족
  coupon_unavailable: 사용할 수 없는 쿠폰
  login_taken: 다른 계정이 사용 중인 로그인 수단
  sanctioned: 이용 정지 계정
  frozen: 잠긴 계정
  erased_account: 개인정보가 파기된 계정

asset:
  points: 포인트
  debt: 미회수 포인트
  orders: 주문
  entitlements: 이용권
  coupons: 쿠폰
  sanctions: 제재
  logins: 로그인 수단
  links: 구 시스템 계정 연결

entry:
  grant: 적립
  spend: 사용
  expire: 소멸
  clawback: 회수
  restore: 복원
  transfer: 이전
  adjustment: 조정

order:
  charged_back: 지급 거절
  cancelled: 취소
  refunded: 환불
  disputed: 이의 제기
  pending: 결제 대기
  partially_refunded: 부분 환불
  paid: 결제 완료

entitlement:
  active: 이용 가능
  suspended: 일시 정지
  revoked: 회수됨

coupon:
  available: 사용 가능
  used: 사용 완료
  expired: 기간 만료

sanction:
  ban: 이용 정지

login:
  active: 사용 가능
  unproven: 확인 필요
  dropped: 사용 중지

provider:
  google: Google
  apple: Apple
  kakao: 카카오
  naver: 네이버
  password: 비밀번호

start:
  title: "{{.Subject}} 계정과 통합 시작"
  proposal: 통합을 접수만 하며, 아직 아무것도 옮기지 않습니다.
  customer: 이어서 고객에게 통합 링크를 보내면, 고객이 두 계정의 본인 확인을 하고 미리보기를 확인한 뒤 직접 확정합니다.
  account: 통합할 다른 계정 ID
  stays: 남길 계정 (고객이 변경할 수 있습니다)
  this: 현재 계정 {{.Account}}
  that: 위에 입력한 계정
  submit: 통합 접수
  done: 통합을 접수했습니다. 이어서 고객에게 통합 링크를 보내 주세요.

freeze:
  title: "{{.Subject}} 계정 잠금"
  decisions: 잠금을 해제할 때까지 이 계정의 모든 ID에서 포인트·쿠폰 사용, 로그인 수단 추가, 계정 통합이 막힙니다.
  facts: 결제, 환불, 적립은 계속 반영됩니다.
  submit: 계정 잠그기
  done: 계정을 잠갔습니다.

unfreeze:
  title: "{{.Subject}} 계정 잠금 해제"
  decisions: 이 계정에 로그인할 수 있는 사람은 다시 포인트·쿠폰 사용, 로그인 수단 추가, 계정 통합을 할 수 있게 됩니다.
  facts: 잠긴 동안 거절된 요청은 다시 처리되지 않습니다.
  submit: 잠금 해제하기
  done: 계정 잠금을 해제했습니다.

unlink:
  title: "구 시스템 계정 연결 해제: {{.Subject}}"
  history: "{{.Account}} 계정에서 구 시스템 주문 내역을 즉시 볼 수 없게 됩니다."
  key: 연결 키가 무효가 되며, 구 시스템에서 함께 합쳐진 계정의 연결도 해제됩니다.
  never: 두 계정은 앞으로 자동으로 연결되지 않습니다.
  submit: 연결 해제
  done: 연결을 해제했습니다. 연결된 동안 주문 내역은 {{.Reads}}회 조회되었으며, 감사 로그에서 확인하실 수 있습니다.
  since: 연결 일시

export:
  title: "{{.Subject}} 계정 개인정보 내려받기"
  everything: 통합된 모든 ID와 연결된 구 시스템 계정의 정보 전체를 마스킹 없이 JSON 파일로 내려받습니다.
  care: 계정 소유자 본인에게만 전달해 주세요. 내려받은 기록은 감사 로그에 남습니다.
  submit: 내려받기
  error.invalid_request: 내역이 너무 많아 콘솔에서 내려받을 수 없습니다. 관리자에게 명령줄 내보내기를 요청해 주세요.

erase:
  title: "{{.Subject}} 계정 개인정보 파기"
  personal: 통합된 모든 ID와 연결된 구 시스템 계정의 이름, 연락처, 생년월일, 로그인 수단을 파기합니다.
  books: 원장이 맞도록 ID, 포인트, 주문, 제재 내역은 남겨 둡니다.
  final: 파기한 정보는 복구할 수 없습니다.
  submit: 영구 파기
  done: 개인정보를 파기했습니다.
  kept: 같은 사람일 수 있는 아래 계정은 남겨 두었습니다. 이 목록은 다시 표시되지 않으니 각각 새 탭에서 열어 확인해 주세요.
  frozen: 잠긴 계정의 정보는 증거가 될 수 있어 파기할 수 없습니다. 잠긴 사유를 해결하고 잠금을 먼저 해제해 주세요.

state:
  all: 전체
  proposed: 접수
  reserved: 대기 중
  transferring: 이전 중
  completed: 완료
  cancelled: 취소됨
  reverting: 되돌리는 중
  reverted: 되돌림
  needs_reconciliation: 정산 대기
  reconciled: 정산 완료
  stalled: 중단됨

merges:
  lead: 한 고객의 두 계정을 하나로 합친 내역입니다. 항목별로 되돌릴 수 있습니다.
  empty: 아직 통합 내역이 없습니다. 고객의 계정을 검색한 뒤 계정 페이지에서 시작해 주세요.
  none: 이 상태의 통합 건이 없습니다. 다른 탭을 확인해 주세요.

merge:
  title: 통합 {{.Merge}}
  into: 통합 대상
  source: 합쳐지는 계정
  target: 남는 계정
  victim: 도용 피해 계정
  version: 버전
  cancel: 접수 취소
  undo: 되돌리기
  abandon: 단계 포기
  resume: 재개
  reconcile: 정산하기
  invite: 통합 링크 보내기
  vouch: 상담원 본인 확인
  is.stalled: ‘{{.Step}}’ 단계가 계속 실패해 중단되었습니다. 오류 원인을 해결한 뒤 재개하시거나 통합을 되돌려 주세요.
  is.reserved: 작업 순서를 기다리고 있습니다. 오래 걸리면 백그라운드 작업이 실행 중인지 관리자에게 문의해 주세요.
  is.working: 작업이 진행 중입니다. 화면은 자동으로 갱신됩니다.
  is.open: 두 계정 사이에 정산할 항목이 남아 있습니다. 정산 전에는 두 계정 모두 다시 통합할 수 없습니다.
  is.proposed: 고객의 본인 확인과 확정을 기다리고 있습니다. 아직 보내지 않았다면 통합 링크를 보내 주세요.
  adjustments: 정산 내역
  progress: "{{.Ended}}/{{.All}}단계 완료"
  items: "{{.Count}}건"
  failures: 연속 {{.Count}}회 실패했습니다.
  had_failed: 실패한 뒤 더 진행하지 않은 단계입니다.
  journal: 항목별 처리 내역
  no_journal: 옮겨진 항목이 없습니다. 항목이 옮겨지면 이곳에 기록됩니다.
  proofs: 본인 확인
  no_proofs: 본인 확인된 계정이 없습니다. 고객이 통합 링크에서 진행합니다.

method:
  attested: 자사 서버 인증
  email: 이메일 인증번호
  sms: 문자 인증번호
  login: 소셜 로그인
  operator: 상담원 확인 및 승인

stage:
  proposed: 접수
  confirmed: 고객 확정
  merge: 자산 이전
  undo: 되돌리기
  reconcile: 정산
  cancelled: 취소됨
  ended: 완료

phase:
  merge: 통합 단계
  undo: 되돌리기 단계
  reconcile: 정산 단계

step_state:
  pending: 대기
  running: 진행 중
  done: 완료
  failed: 실패
  skipped: 건너뜀
  abandoned: 포기함

step:
  points: 포인트 이전
  debt: 미회수 포인트 이전
  orders: 주문 이전
  entitlements: 이용권 이전
  coupons: 쿠폰 이전
  sanctions: 제재 이전
  logins: 로그인 수단 이전
  links: 구 시스템 계정 연결 이전
  repayment: 미회수 포인트 상계
  release: 보류 이벤트 반영
  participant: "{{.Name}} 시스템에 반영"
  undo_participant: "{{.Name}} 시스템에서 되돌리기"
  undo_uses: 통합 후 사용분 복원
  undo_rebook: 사용분을 계정별로 재계산
  undo_carry: 부족분 정산 대상 등록
  undo_adjust_lots: 포인트 차액 반영
  undo_adjust_debt: 미회수 포인트 차액 반영
  undo_points: 포인트 반환
  undo_debt: 미회수 포인트 반환
  undo_orders: 주문 반환
  undo_entitlements: 이용권 반환
  undo_coupons: 쿠폰 반환
  undo_sanctions: 제재 반환
  undo_logins: 로그인 수단 반환
  undo_links: 구 시스템 계정 연결 반환
  undo_release: 계정 분리
  undo_await_later: 이후 통합의 되돌리기 대기
  takeover_sanctions: 피해 계정의 신규 제재 해제
  takeover_logins: 피해 계정의 로그인 수단 복구
  takeover_orders: 통합 후 주문을 정산 대상으로 분류
  reconcile: 정산 반영

journal:
  moved: 이전됨
  returned: 반환됨
  adjusted: 차액 반영
  carried: 정산 대상
  resolved: 정산됨
  lifted: 해제됨
  restored: 복구됨
  contested: 소유 확인 필요
  given: 소유 계정 변경

adjustment:
  debtor: 부담할 계정
  creditor: 받을 계정
  open: 미정산
  settled: 정산됨
  step: 포기한 단계 ‘{{.Step}}’
  participant: 되돌리지 못한 항목({{.Label}})

resolution:
  collect: 회수
  goodwill: 회사 부담
  write_off: 보전 없이 종결
  repaid: 자동 상환

terms:
  title: 고객이 확정한 미리보기
  login: "{{.Provider}} 로그인"
  outside: "{{.Name}} 시스템의 주의 사항"
  no_warnings: 안내된 주의 사항이 없습니다.
  more: 그 밖의 주의 사항 {{.N}}건

warning:
  debt: 미회수 포인트를 통합 계정이 부담
  left_behind: 옮기지 않아 사용 불가
  sanction: 제재가 통합 계정에 적용
  coupon_lost: 쿠폰 소멸
  login_lost: 로그인 수단 사용 중지
  no_login: 사용할 수 있는 로그인 수단 없음

invite:
  title: "통합 링크 보내기: {{.Subject}}"
  link: 고객은 링크에서 두 계정의 본인 확인을 하고, 미리보기를 확인한 뒤 통합을 확정합니다.
  harmless: 링크는 7일 동안 유효하며, 링크만으로는 어떤 권한도 생기지 않습니다.
  how: 전달 방법
  ko: 한국어로 발송
  en: 영어로 발송
  send_hint: 각 계정의 인증된 이메일로, 없으면 인증된 전화번호로 보냅니다.
  copy: 링크만 만들기
  copy_hint: 상담 답변에 직접 붙여 넣어 주세요.
  submit: 링크 발급
  done: 고객에게 전달할 링크입니다. 7일 동안 유효합니다.
  sent: "{{.Contacts}}(으)로 통합 링크를 보냅니다. 아래 링크를 직접 전달하셔도 됩니다."

vouch:
  title: "상담원 본인 확인: {{.Subject}}"
  when: 고객이 계정의 이메일과 전화번호를 모두 쓸 수 없고, 다른 방법으로 본인임을 확인한 경우에만 사용해 주세요.
  second: 다른 담당자가 승인해야 해당 계정의 본인 확인으로 인정됩니다.
  account: 확인한 계정
  reason: 확인 근거
  reason_hint: 무엇을 확인했는지 적어 주세요. 승인 담당자가 검토하며 감사 로그에 기록됩니다.
  submit: 승인 요청
  done: 승인을 요청했습니다. 다른 담당자의 승인을 기다립니다.
  error.wrong_state: 이 계정에는 대기 중인 승인 요청이 있습니다. 그 요청을 먼저 처리해 주세요.

approvals:
  lead: 연락처를 쓸 수 없는 고객을 상담원이 직접 확인한 건입니다. 다른 담당자의 승인이 필요합니다.
  empty: 대기 중인 승인 요청이 없습니다. 접수된 통합 건에서 상담원 본인 확인으로 요청할 수 있습니다.
  by: 요청자 {{.Name}}
  own: 본인 요청은 다른 담당자가 승인해야 합니다

approve:
  title: "{{.Subject}} 계정 본인 확인 승인"
  proof: 인증번호 확인 없이 이 통합에서 해당 계정의 본인 확인이 인정됩니다.
  risk: 다른 쪽 계정을 인증한 사람이 이 계정의 자산을 모두 가져갈 수 있게 됩니다. 근거가 충분할 때만 승인해 주세요.
  submit: 승인
  done: 승인했습니다. 고객에게 통합 링크에서 이어서 진행하도록 안내해 주세요.

reject:
  title: "{{.Subject}} 계정 본인 확인 반려"
  proof: 본인 확인이 인정되지 않습니다. 근거를 보완해 다시 요청할 수 있습니다.
  submit: 반려
  done: 반려했습니다.

reports:
  lead: 고객이 본인이 진행하지 않은 통합이라고 신고한 건입니다. 계정은 신고 즉시 잠금 처리되었습니다.
  empty: 접수된 신고가 없습니다. 고객이 통합 안내 메시지에서 신고하면 이곳에 표시됩니다.
  by: 고객 신고
  no_note: 고객이 남긴 내용이 없습니다.
  undo: 도용으로 되돌리기

close:
  title: "{{.Subject}} 계정 도용 신고 종결"
  only: 신고가 목록에서 사라집니다.
  rest: 통합을 되돌리거나 계정 잠금을 해제하지는 않습니다. 필요하면 각 페이지에서 따로 처리해 주세요.
  submit: 신고 종결
  done: 신고를 종결했습니다. 안전이 확인되면 계정 잠금을 해제해 주세요.

support:
  voucher: 상담원 본인 확인
  report: 도용 신고
  open: 대기 중
  approved: 승인됨
  rejected: 반려됨
  closed: 종결됨
  by: 처리자 {{.Name}}

cancel:
  title: "통합 접수 취소: {{.Subject}}"
  nothing: 옮겨진 것이 없어 두 계정 모두 그대로 유지됩니다.
  invitation: 고객에게 보낸 링크와 본인 확인은 무효가 됩니다. 다시 통합하려면 새로 접수해야 합니다.
  submit: 접수 취소
  done: 통합 접수를 취소했습니다.

undo:
  title: "통합 되돌리기: {{.Subject}}"
  mistake: 잘못된 통합
  takeover: "{{.Account}} 계정 도용"
  apart: 두 계정으로 다시 분리됩니다. 되돌리기는 취소할 수 없습니다.
  sessions: 두 계정 모두 모든 기기에서 로그아웃됩니다. 통합 중에 사용한 쿠폰과 받은 제재는 양쪽에 남습니다.
  spending: 통합 이후 사용한 포인트는 모두 상대 계정의 사용분으로 처리하고, 그동안 받은 제재는 피해 계정에서 해제합니다.
  logins: 본인 확인에 쓰인 피해 계정의 로그인 수단은 다시 확인해야 하며, 그동안 삭제된 로그인 수단은 복구됩니다.
  later: 먼저 되돌릴 이후 통합
  class.cancel: 아직 옮겨진 항목이 없어 통합이 바로 취소됩니다.
  class.compensate: 두 계정 모두 온전히 복원되며, 따로 정산할 항목은 없습니다.
  class.reconcile: 일부 항목은 그대로 되돌릴 수 없습니다. 되돌린 뒤 남은 항목을 정산해야 합니다.
  balances: 되돌린 뒤 포인트 잔액
  nothing: 해당 항목이 없습니다.
  more: 종류별로 50건까지만 표시합니다. 전체로는 주문 {{.Orders}}건, 이용권 {{.Entitlements}}건, 쿠폰 {{.Coupons}}건이 돌아갑니다.
  submit: 통합 되돌리기
  done: 되돌리기를 시작했습니다.
  later_about: 최신순으로 되돌립니다. 아래 내용은 이 통합들을 되돌린 뒤의 결과입니다.
  guarded: 확정하기 전에 되돌리기 유형이나 정산할 금액이 바뀌면 처리하지 않고 다시 확인을 요청합니다. 잔액과 항목은 현재 기준이며, 그사이 적립하거나 사용한 내역에 따라 달라질 수 있습니다.
  blocked: 이후에 진행된 통합({{.Merge}})이 있습니다. 그 통합부터 되돌려 주세요.
  open_later: 이후 통합 보기

fate:
  goes_back: 그대로 반환
  compensated: 차액 보정
  stays_open: 정산 필요
  about.goes_back: 현재 상태 그대로 원래 계정에 돌아갑니다.
  about.compensated: 각 계정이 쓴 만큼만 부담하도록 맞춥니다.
  about.stays_open: 되돌린 뒤 담당자가 정산하거나 검토해야 합니다.

resume:
  title: "통합 재개: {{.Subject}}"
  retry: 실패한 단계를 다시 시도합니다. 이미 처리된 항목은 중복 처리되지 않습니다.
  again: 원인이 해결되지 않았다면 다시 중단됩니다.
  submit: 재개
  done: 통합을 재개했습니다.

resume_all:
  title: "{{.Subject}} 시스템에서 중단된 통합 재개"
  submit: 모두 재개
  done: 통합 {{.Resumed}}건을 재개했습니다.

abandon:
  title: "단계 포기: {{.Subject}}"
  step: ‘{{.Step}}’ 단계를 더 시도하지 않고 나머지 단계를 진행합니다.
  open: 처리되지 않은 작업은 미정산 항목으로 남습니다. 수동으로 마무리한 뒤 정산해야 합니다.
  needed: 이 단계를 건너뛰면 원장이 맞지 않습니다. 오류 원인을 해결한 뒤 재개해 주세요.
  submit: 단계 포기
  done: 단계를 포기했습니다.

reconcile:
  title: "정산하기: {{.Subject}}"
  owes: "{{.Debtor}} 계정이 {{.Creditor}} 계정의 포인트 {{.Amount}}점을 사용했습니다."
  closes: 이 통합의 미정산 항목이 모두 종결되며 취소할 수 없습니다. 수동으로 처리할 작업이 있다면 먼저 마쳐 주세요.
  unblocks: 두 계정 모두 다시 통합할 수 있게 됩니다.
  who: 정산 방법
  collect: 사용한 계정에서 회수해 원래 계정에 돌려줍니다. 잔액이 부족하면 마이너스가 됩니다.
  goodwill: 회사가 포인트를 새로 지급합니다. 두 계정 모두 손해가 없습니다.
  write_off: 잔액을 그대로 둡니다. 포인트를 잃은 계정에 보전하지 않습니다.
  over_cap: "{{.Cap}}점을 넘는 금액은 관리자만 지급할 수 있습니다."
  order: 주문 {{.Order}}의 소유 계정
  stay: 현재 이 주문이 있는 계정입니다.
  submit: 정산 확정
  done: 정산을 반영했습니다.
  owes_wallet: "{{.Debtor}} 계정이 {{.Creditor}} 계정의 ‘{{.Wallet}}’ 지갑 포인트 {{.Amount}}점을 사용했습니다."
  victim: 도용 건의 정산이며, 피해 계정은 {{.Account}}입니다.
  taken_over: "{{.Account}} (도용 피해 계정)"

outcome:
  linked: 연결
  staged: 반영 대기
  review: 검토 필요
  unmatched: 일치 없음
  excluded: 제외

reason:
  person_key: 본인확인 정보(CI) 일치
  person_key_despite_name: CI·생년월일 일치, 이름 다름
  person_key_despite_birth: CI·이름 일치, 생년월일 다름
  login: 소셜 로그인 일치
  email_name: 이메일·이름 일치
  email_birth: 이메일·생년월일 일치
  phone_name_birth: 전화번호·이름·생년월일 일치
  phone_name: 전화번호·이름 일치
  several_candidates: 일치하는 계정이 여러 개
  rival_accounts: 다른 구 시스템 계정도 같은 계정과 일치
  person_key_differs: 본인확인 정보(CI) 불일치
  name_and_birth_differ: 이름·생년월일 불일치
  name_differs: 이름 불일치
  birth_differs: 생년월일 불일치
  email_unconfirmed: 이메일만 일치
  phone_unconfirmed: 전화번호만 일치
  dormant_phone: 휴면 계정의 전화번호·이름만 일치
  survivor_missing: 합쳐진 대상 계정이 파일에 없음
  nothing_shared: 일치하는 정보 없음
  only_unverified: 일치하는 연락처가 미인증 상태
  another_person: 연락처는 같지만 다른 사람
  withdrawn: 탈퇴한 계정
  by_hand: 담당자가 직접 연결
  by_review: 검토 후 연결
  legacy_merge: 연결된 구 시스템 계정과 합쳐진 계정
  name_changed: 이름·생년월일 변경 후에 일치
  reissued: 탈퇴 후 다른 정보로 다시 등록됨
  made_while_merged: 되돌린 통합 중에 생긴 연결
  refused: 담당자가 모든 후보를 제외
  candidate_erased: 유일한 후보 계정이 파기됨
  batch_reverted: 배치가 철회됨
  undecided: 가져오기가 끝나지 않음
  by_claim: 고객이 본인 확인 후 연결
  claim_contested: "고객 요청: 다른 계정과 중복"
  claim_refused_before: "고객 요청: 이전에 제외된 조합"
  claim_contradicted: "고객 요청: 가입 정보 불일치"
  claim_of_second: "고객 요청: 두 번째 구 시스템 계정"
  claim_of_dormant: "고객 요청: 휴면 계정을 인증번호로 확인"
  claim_by_shared_contact: "고객 요청: 여러 계정이 함께 쓰는 연락처"
  claim_not_fresh: "고객 요청: 재로그인 확인 불가"
  claim_of_unsettled: "고객 요청: 확정되지 않은 구 시스템 계정"
  rival_erased: 다른 후보 계정이 파기됨
  erased: 개인정보가 파기된 계정

advice:
  several_candidates: 한 사람이 중복 가입했거나 가족이 연락처를 함께 쓰는 경우일 수 있습니다. 확실한 계정만 선택해 주세요.
  rival_accounts: 아래의 다른 구 시스템 계정도 같은 사람의 것인지 확인해 주세요.
  person_key_differs: CI는 본인인증으로 발급되므로 서로 다른 사람일 가능성이 높습니다.
  name_and_birth_differ: 식별 정보는 같지만 다른 정보가 모두 다릅니다. 가족의 계정일 수 있습니다.
  name_differs: 개명이나 오타일 수도 있고, 연락처를 함께 쓰는 가족일 수도 있습니다.
  birth_differs: 오타이거나 음력 생일일 수도 있고, 동명이인일 수도 있습니다.
  email_unconfirmed: 비교할 이름과 생년월일이 없습니다. 확실하지 않으면 고객에게 예전 주문을 확인해 주세요.
  phone_unconfirmed: 비교할 이름이 없습니다. 전화번호는 다른 사람에게 재배정될 수 있습니다.
  dormant_phone: 생년월일을 비교할 수 없어, 번호를 새로 받은 동명이인일 가능성이 있습니다.
  survivor_missing: 합쳐진 대상 계정이 내보낸 파일에 없습니다. 구 시스템에서 확인해 주세요.
  name_changed: 일치하도록 프로필을 고쳤을 수 있습니다. 변경 전 값을 비교해 주세요.
  reissued: 구 시스템에서 같은 ID가 다른 사람에게 발급되었을 수 있습니다.
  made_while_merged: 계정이 다시 분리되었습니다. 이 주문 내역의 주인인 계정을 선택해 주세요.
  claim_contested: 고객이 본인 확인을 마쳤지만, 다른 계정이 이미 연결되어 있거나 함께 요청했습니다. 한 계정만 연결할 수 있습니다.
  claim_refused_before: 고객이 본인 확인을 마쳤지만, 담당자가 이전에 제외한 조합입니다. 사유는 감사 로그에 있습니다.
  claim_contradicted: 고객이 본인 확인을 마쳤지만 이름, 생년월일 또는 CI가 다릅니다. 가족의 계정일 수 있습니다.
  claim_of_second: 고객이 같은 시스템의 다른 구 시스템 계정도 가지고 있습니다. 둘 다 본인의 것인지 확인해 주세요.
  claim_of_dormant: 인증번호는 확인되었지만, 오래된 연락처여서 주인이 바뀌었을 수 있습니다.
  claim_by_shared_contact: 인증번호를 받은 연락처를 다른 구 시스템 계정도 쓰고 있습니다. 가족의 계정일 수 있습니다.
  claim_not_fresh: 소셜 로그인이 자동 로그인이었을 수 있고, 인증번호는 보낼 수 없었습니다.
  claim_of_unsettled: 고객이 본인 확인을 마쳤지만, 배치가 아직 반영되지 않았거나 ID가 재발급되었을 수 있습니다.
  rival_erased: 파기된 계정이 본인의 계정이었을 수 있습니다. 남은 후보가 확실할 때만 연결해 주세요.

reviews:
  lead: 자동으로 연결하기 어려워 담당자의 판단이 필요한 구 시스템 계정입니다. 고객이 기다리는 건이 먼저 표시됩니다.
  open: 대기 {{.N}}건
  start: 검토 시작
  waiting: 고객 대기 중
  taken: "{{.Name}} 검토 중"
  empty: 검토할 건이 없습니다. 가져오기, 첫 로그인, 고객의 연결 요청에서 새 건이 생기면 표시됩니다.
  none_free: 지금 배정할 수 있는 건이 없습니다. 건너뛰었거나 다른 담당자가 맡은 건은 10분 안에 대기열로 돌아옵니다.

case:
  title: 같은 사람인가요?
  state.open: 검토 대기
  state.decided: 결정됨
  current: 현재 계정
  note: 메모 (선택)
  link: "{{.Account}} 계정에 연결"
  nobody: 연결하지 않음
  skip: 건너뛰기
  effect: 연결하면 구 시스템 주문이 바로 보이며, 선택하지 않은 후보는 앞으로 자동 연결되지 않습니다.
  audited: 이 화면의 열람 기록은 감사 로그에 남습니다.
  linked: 직전 건을 {{.Account}} 계정에 연결했습니다.
  refused: 직전 건을 연결 없이 종결했습니다.
  was_linked: "{{.Name}} 님이 {{.Account}} 계정에 연결했습니다. 변경하려면 계정 페이지에서 연결을 해제해 주세요."
  was_refused: "{{.Name}} 님이 연결 없이 종결했습니다. 변경하려면 구 시스템 ID로 검색해 직접 연결해 주세요."
  taken: "{{.Name}} 님이 검토 중인 건입니다. 다음 건으로 넘어가 주세요."
  related: 관련된 구 시스템 계정
  absorbed: 이 계정에 합쳐짐
  error.wrong_state: 이미 결정된 건이거나 탈퇴한 계정이어서 처리하지 않았습니다.
  gone: 새로 들어온 정보로 이미 정리된 건이어서 처리하지 않았습니다.
  next: 다음 건 검토

ground:
  records: 가입 정보를 비교함
  customer: 고객에게 확인함
  orders: 주문 내역을 확인함

batches:
  lead: 가져오기 한 번이 배치 하나입니다. 표본을 검사하고 반영하기 전까지 연결은 고객에게 적용되지 않습니다.
  empty: 가져온 데이터가 없습니다. 관리자가 아래 명령으로 가져올 수 있습니다.

batch:
  title: 배치 {{.Batch}} · {{.System}}
  state.importing: 가져오는 중
  state.staged: 반영 대기
  state.released: 반영됨
  state.reverted: 철회됨
  is.importing: 가져오는 중입니다. 도중에 끊겼다면 관리자가 같은 명령을 다시 실행해야 합니다.
  is.staged: 아직 고객에게 적용되지 않았습니다. 관리자가 표본을 추출하고, 검사를 마친 뒤 배치를 반영합니다.
  is.reverted: 이 배치의 연결은 모두 해제되었습니다. 필요하면 파일을 다시 가져와 주세요.
  overridden: 표본 검사를 통과하지 않고 반영된 배치입니다. 지금도 표본을 추출해 검사할 수 있습니다.
  outcomes: 사유별 결과
  no_outcomes: 이 가져오기로 결과가 달라진 구 시스템 계정이 없습니다.
  bound_about: 규칙별 오연결 비율은 95% 신뢰수준에서 상한보다 낮습니다. 299건이 모두 맞으면 1% 미만이 됩니다.
  held_back: 반영 보류
  lifted: 보류 해제
  passed: 통과
  checking: 검사 중
  no_sample: 표본 없음
  revert: 철회
  draw: 표본 추출
  release: 반영
  check: 표본 검사

sample:
  title: 표본 검사
  progress: "{{.All}}건 중 {{.Judged}}건 완료"
  question: 이 규칙으로 자동 연결된 두 계정입니다. 같은 사람인가요?
  right: 같은 사람
  wrong: 다른 사람
  effect: ‘다른 사람’으로 판정하면 이 연결은 영구히 해제되고, 이 배치에서 같은 규칙으로 만든 연결이 모두 보류됩니다.
  judged_right: 직전 건을 같은 사람으로 판정했습니다.
  judged_wrong: 직전 건의 연결을 해제하고 해당 규칙을 보류했습니다.

draw:
  title: 배치 {{.Subject}} 표본 추출
  random: 담당자가 검사할 연결을 규칙별로 무작위 추출합니다.
  kept: 이미 추출된 표본은 그대로 유지됩니다.
  size: 규칙별 표본 수
  hint: 모두 맞을 때 59건이면 오류율 5% 미만, 299건이면 1% 미만으로 볼 수 있습니다.
  submit: 추출
  done: 표본을 추출했습니다.
  error.invalid_request: "1부터 10,000 사이의 정수를 입력해 주세요."

release:
  title: 배치 {{.Subject}} 반영
  live: 연결이 적용되어 고객이 구 시스템 주문을 바로 볼 수 있게 됩니다. 보류된 규칙의 연결은 적용되지 않습니다.
  recheck: 가져온 뒤 바뀐 정보를 먼저 다시 확인합니다. 배치가 크면 시간이 걸립니다.
  unchecked: 표본 검사를 아직 통과하지 않았습니다
  override: 검사 없이 반영하기
  override_hint: 오연결 비율을 확인하지 않은 채 반영합니다. 감사 로그에 기록됩니다.
  lift: 보류를 해제하고 반영할 규칙
  lift_hint: 표본에서 오연결이 발견된 규칙입니다.
  submit: 배치 반영
  done: 배치를 반영했습니다.

revert:
  title: 배치 {{.Subject}} 철회
  links: 이 배치의 연결과 첫 로그인으로 생긴 연결이 즉시 해제되고, 대기 중인 검토 건은 삭제됩니다.
  kept: 계정, 주문, 담당자가 직접 결정한 연결은 유지됩니다.
  final: 철회한 배치는 다시 반영할 수 없으며, 파일을 새로 가져와야 합니다.
  submit: 배치 철회
  done: 배치를 철회했습니다.

facts:
  lead: 보류된 이벤트는 계정이 준비되면 자동으로 반영됩니다. 수동 처리 이벤트는 담당자가 처리해야 합니다.
  tab.parked: 수동 처리
  tab.held: 보류 전체
  none_parked: 수동 처리할 이벤트가 없습니다. 계속 실패하거나 보관 기간이 지난 ID로 들어온 이벤트가 이곳에 표시됩니다.
  none_held: 보류 중인 이벤트가 없습니다. 접수된 이벤트가 모두 반영되었습니다.
  once: 한 번만 반영되며, 콘솔에서 취소할 수 없습니다.
  applied: 이벤트를 {{.Account}} 원장에 반영했습니다.
  still_held: 다시 시도했으나 아직 보류 중입니다. 목록에서 사유를 확인해 주세요.
  days: "{{.N}}일 전"
  hours: "{{.N}}시간 전"
  minutes: "{{.N}}분 전"

retry:
  title: "이벤트 재시도: {{.Subject}}"
  applies: 현재 {{.Account}} ID가 속한 계정에 이벤트를 반영합니다.
  submit: 재시도

reroute:
  title: "이벤트 계정 변경: {{.Subject}}"
  applies: "{{.Account}} 계정 대신 입력한 계정에 이벤트를 반영합니다."
  account: 반영할 계정 ID
  submit: 계정 변경

participants:
  lead: 통합할 때 함께 처리되는 사내 시스템입니다. 상태는 각 시스템의 단계에 있는 통합 건으로 판단합니다.
  at: 처리 중인 통합
  database: SQL 데이터베이스
  empty: 연동된 시스템이 없습니다. 관리자가 아래 명령으로 추가할 수 있습니다.

health:
  healthy: 이상 없음
  working: 처리 중
  retrying: 재시도 중
  stalled: 장애

audit:
  lead: 담당자의 작업과 개인정보 열람 기록입니다. 메모에는 개인정보가 있을 수 있어 마스킹 해제도 기록됩니다.
  from: 시작일
  to: 종료일
  filter: 조회
  empty: 조건에 맞는 기록이 없습니다. 수행자와 대상은 정확히 일치해야 합니다.
  clear: 조건 초기화
  bad_date: 날짜 형식이 올바르지 않습니다. 2027-01-31 형식으로 입력해 주세요.

chain:
  title: 위변조 검증
  sound: 이상 없음
  broken: 위변조 의심
  check: 전체 검증 실행
  records: 전체 기록 수
  recent: 최근 50건 (방금 검증)
  whole: 마지막 전체 검증
  sealed: 이상 없음
  sealed_through: "{{.N}}번 기록까지 이상 없음"
  broken_after: "{{.N}}번 기록 이후 불일치"
  unfinished: "{{.N}}번 기록까지 이상 없음. 다시 실행하면 이어서 검증합니다."
  never: 실행한 적 없음
  advice: 시스템 밖에서 기록이 변경되거나 삭제되었습니다. 데이터베이스 사본을 그대로 보존하고, 관리자에게 onefold verify 실행을 요청해 주세요.

topic:
  merge: 계정 통합
  support: 신고·승인
  account: 계정·이벤트
  link: 연결·검토
  batch: 이관 배치
  access: 접근 관리
  setup: 설정

did:
  merge.propose: 통합 접수
  merge.invite: 통합 링크 발급
  merge.prove: 본인 확인
  merge.choose: 통합 항목 선택
  merge.preview: 통합 미리보기
  merge.confirm: 통합 확정
  merge.undo: 통합 되돌리기
  merge.undo_takeover: 도용 통합 되돌리기
  merge.resume: 통합 재개
  merge.abandon_step: 단계 포기
  merge.reconcile: 정산
  voucher.open: 상담원 본인 확인 요청
  voucher.approve: 본인 확인 승인
  voucher.reject: 본인 확인 반려
  report.open: 도용 신고
  report.close: 도용 신고 종결
  case.list: 신고·승인 요청 열람
  login.prove: 로그인 수단 확인
  account.reveal: 개인정보 마스킹 해제
  account.read_profile: 프로필 조회
  account.read_logins: 로그인 수단 조회
  account.read_links: 계정 연결 조회
  account.read_history: 구 시스템 주문 조회
  account.freeze: 계정 잠금
  account.unfreeze: 계정 잠금 해제
  event.retry: 이벤트 재시도
  event.reroute: 이벤트 계정 변경
  payment.assign_order: 결제 계정 지정
  payment.map_customer: 결제 고객 연결
  link.create: 직접 연결
  link.first_login: 첫 로그인 시 연결
  link.remove: 연결 해제
  link.read_history: 연결 키로 주문 조회
  link.record_return: 반품 기록
  link.record_note: 메모 기록
  legacy.search: 검색
  legacy.read_account: 구 시스템 계정 조회
  legacy.read_order: 구 시스템 주문번호 조회
  legacy.leave_out: 파기된 고객의 구 시스템 계정 제외
  legacy.export: 연결 결과 내보내기
  review.list: 검토 목록 조회
  review.read: 검토 건 열람
  review.ask: 우선 검토 요청
  review.decide: 검토 결정
  batch.import: 배치 가져오기
  batch.dry_run: 가져오기 사전 점검
  batch.sample: 표본 추출
  batch.read_sample: 표본 열람
  batch.judge_right: 표본 일치 판정
  batch.judge_wrong: 표본 오연결 판정
  batch.release: 배치 반영
  batch.override: 배치 강제 반영
  batch.revert: 배치 철회
  console.sign_in: 로그인
  console.sign_out: 로그아웃
  key.create: 키 발급
  key.expire: 키 만료일 설정
  key.revoke: 키 폐기
  audit.reveal: 감사 메모 마스킹 해제
  audit.check: 감사 로그 전체 검증
  changes.read: 변경 피드 조회
  participant.add: 연동 시스템 추가
  participant.remove: 연동 시스템 삭제
  webhook.add: 웹훅 추가
  webhook.remove: 웹훅 삭제
  payment connection.add: 결제 연동 추가
  payment connection.remove: 결제 연동 삭제
  claim.send_code: 구 시스템 주문 찾기 인증번호 요청
  claim.try_password: 구 시스템 비밀번호 확인 시도
  link.claim: 고객의 연결 요청
  account.hand_over: 고객 페이지로 연결
  merge.read_profiles: 통합 대상 프로필 조회
  merge.send_code: 통합 인증번호 요청
  person.erase: 개인정보 파기
  person.export: 개인정보 내려받기
  person.purge: 보관 기간 만료 내역 삭제
  encryption.propose: 암호화 키 추가
  encryption.rotate: 암호화 키 교체
  encryption.finish: 암호화 키 교체 완료
  database.restore: 백업 복원
  link.compare: 계정 정보 비교
  person.explain_export: 개인정보 내려받기 사유 기록

item:
  points: 포인트
  debt: 미회수 포인트
  orders: 주문
  entitlements: 이용권
  coupons: 쿠폰
  sanctions: 제재
  logins: 로그인 수단
  links: 구 시스템 계정 연결
