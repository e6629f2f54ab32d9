# The JobCandidate domain. Issue names, values and numbers are those of the Genius domain used in
# "Collecting Better Training Data using Biased Agent Policies in Negotiation Dialogues".
# A value's points are the original's evaluation x weight x 100.
name: JobCandidate
story: >-
  An employer and a job candidate have had a good interview. They now settle the terms of the
  contract, and either of them may still walk away.
roles: [employer, candidate]
issues:
  - name: Salary
    noun: the salary
    synonyms: [pay, paid, earn, wage, compensation, income, money]
    values:
      - {name: "60,000 USD", phrase: "a salary of 60,000 USD"}
      - {name: "90,000 USD", phrase: "a salary of 90,000 USD"}
      - {name: "120,000 USD", phrase: "a salary of 120,000 USD"}
  - name: Job Description
    noun: the position
    synonyms: [job, role, title, job title, kind of work]
    values:
      - name: QA
        phrase: a QA position
        synonyms: [quality assurance, tester, quality control]
      - name: Programmer
        phrase: a programmer position
        synonyms: [developer, coder, programming, software engineer, dev, prog]
      - name: Team Manager
        phrase: a team manager position
        synonyms: [team leader, team lead, team management, TM, manager]
      - name: Project Manager
        phrase: a project manager position
        synonyms: [project leader, project lead, project management, PM, manager]
  - name: Leased Car
    noun: the leased car
    synonyms: [car, company car, lease car, vehicle, company vehicle, automobile, transportation]
    default: No agreement
    values:
      - {name: Without leased car, phrase: a contract without a leased car}
      - {name: With leased car, phrase: a leased car}
      - {name: No agreement, phrase: leaving the car undecided, synonyms: [undecided]}
  - name: Pension Fund
    noun: the pension
    synonyms: [retirement, retirement fund, retirement plan, pension plan, fund, PF, 401k]
    default: No agreement
    values:
      - {name: 0%, phrase: a 0% pension}
      - {name: 10%, phrase: a 10% pension}
      - {name: 20%, phrase: a 20% pension}
      - {name: No agreement, phrase: leaving the pension undecided, synonyms: [undecided]}
  - name: Promotion Possibilities
    noun: the promotion track
    synonyms: [promotion, promo, track, advancement, career path]
    default: No agreement
    values:
      - name: Slow promotion track
        phrase: the slow promotion track
        synonyms: [slow, slower, slow track, slow promotion]
      - name: Fast promotion track
        phrase: the fast promotion track
        synonyms: [fast, faster, fast track, fasttrack, fast tracked, fast promotion,
          quick promotion, rapid promotion, promoted quickly]
      - {name: No agreement, phrase: leaving promotion undecided, synonyms: [undecided]}
  - name: Working Hours
    noun: the working hours
    synonyms: [hours, work hours, workday, work day, working day, schedule]
    values:
      - {name: 10 hours, phrase: 10 hours a day}
      - {name: 9 hours, phrase: 9 hours a day}
      - {name: 8 hours, phrase: 8 hours a day}
scorecards:
  - name: employer-short-term
    role: employer
    reservation: 240
    walk_away: 210
    time_effect: -6
    points:
      Salary: {"60,000 USD": 160, "90,000 USD": 120, "120,000 USD": 60}
      Job Description: {QA: 80, Programmer: 120, Team Manager: 80, Project Manager: 40}
      Leased Car: {Without leased car: 30, With leased car: -20, No agreement: 0}
      Pension Fund: {0%: 30, 10%: 40, 20%: 30, No agreement: 0}
      Promotion Possibilities: {Slow promotion track: 30, Fast promotion track: 30, No agreement: 0}
      Working Hours: {10 hours: 240, 9 hours: 180, 8 hours: 90}
  - name: candidate-short-term
    role: candidate
    reservation: 160
    walk_away: 150
    time_effect: -8
    points:
      Salary: {"60,000 USD": 60, "90,000 USD": 120, "120,000 USD": 160}
      Job Description: {QA: 30, Programmer: 60, Team Manager: 75, Project Manager: 90}
      Leased Car: {Without leased car: -100, With leased car: 100, No agreement: 0}
      Pension Fund: {0%: -20, 10%: 30, 20%: 50, No agreement: 0}
      Promotion Possibilities: {Slow promotion track: 20, Fast promotion track: 25, No agreement: 0}
      Working Hours: {10 hours: 90, 9 hours: 150, 8 hours: 210}
  - name: employer-long-term
    role: employer
    reservation: 306
    walk_away: 150
    time_effect: -6
    points:
      Salary: {"60,000 USD": 105, "90,000 USD": 90, "120,000 USD": 45}
      Job Description: {QA: 60, Programmer: 180, Team Manager: 90, Project Manager: 30}
      Leased Car: {Without leased car: 40, With leased car: 20, No agreement: 0}
      Pension Fund: {0%: 60, 10%: 40, 20%: 30, No agreement: 0}
      Promotion Possibilities: {Slow promotion track: 160, Fast promotion track: 100, No agreement: 0}
      Working Hours: {10 hours: 120, 9 hours: 90, 8 hours: 60}
  - name: candidate-long-term
    role: candidate
    reservation: 135
    walk_away: 75
    time_effect: -8
    points:
      Salary: {"60,000 USD": 60, "90,000 USD": 180, "120,000 USD": 270}
      Job Description: {QA: -50, Programmer: 75, Team Manager: 150, Project Manager: 200}
      Leased Car: {Without leased car: -25, With leased car: 25, No agreement: 0}
      Pension Fund: {0%: -10, 10%: 20, 20%: 30, No agreement: 0}
      Promotion Possibilities: {Slow promotion track: 25, Fast promotion track: 125, No agreement: 0}
      Working Hours: {10 hours: 30, 9 hours: 40, 8 hours: 50}
  - name: employer-compromise
    role: employer
    reservation: 306
    walk_away: 215
    time_effect: -6
    points:
      Salary: {"60,000 USD": 70, "90,000 USD": 60, "120,000 USD": 40}
      Job Description: {QA: 60, Programmer: 120, Team Manager: 80, Project Manager: 60}
      Leased Car: {Without leased car: 50, With leased car: 50, No agreement: 0}
      Pension Fund: {0%: 60, 10%: 40, 20%: 30, No agreement: 0}
      Promotion Possibilities: {Slow promotion track: 120, Fast promotion track: 80, No agreement: 0}
      Working Hours: {10 hours: 270, 9 hours: 180, 8 hours: 90}
  - name: candidate-compromise
    role: candidate
    reservation: 70
    walk_away: 80
    time_effect: -8
    points:
      Salary: {"60,000 USD": 45, "90,000 USD": 75, "120,000 USD": 90}
      Job Description: {QA: 40, Programmer: 80, Team Manager: 120, Project Manager: 160}
      Leased Car: {Without leased car: -20, With leased car: 20, No agreement: 0}
      Pension Fund: {0%: -20, 10%: 30, 20%: 50, No agreement: 0}
      Promotion Possibilities: {Slow promotion track: -70, Fast promotion track: 175, No agreement: 0}
      Working Hours: {10 hours: 40, 9 hours: 50, 8 hours: 60}
